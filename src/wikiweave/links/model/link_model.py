"""A pretrained encoder with its heads. Of the encoder, only the top layers are trained."""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor, nn

from wikiweave.links.config import TrainConfig
from wikiweave.links.data.batches import WINDOWS_PER_CONTRAST, Batch
from wikiweave.links.data.windows import Window
from wikiweave.links.fitting import BERT_LIKE_MODELS, fitted
from wikiweave.links.model.contrast import counterpart_loss, mention_loss
from wikiweave.links.model.frozen import FrozenLayers
from wikiweave.links.model.head import LinkHead
from wikiweave.links.model.paths import StatesRequest, plain_states, tuned_states
from wikiweave.links.model.pretrained import (
    layers_of,
    load_encoder,
    load_word_head,
    weights_checksum,
)
from wikiweave.links.model.reduced import reduced_type
from wikiweave.progress import log
from wikiweave.vectors.devices import chosen_device
from wikiweave.vectors.precision import fast_precision

TOKENS_PER_PREDICTION = {"cpu": 2_048, "mps": 8_192, "cuda": 32_768}
ROWS_PER_SOFTMAX = 256


class LinkModel(nn.Module):
    def __init__(
        self,
        base: str,
        concepts: int,
        config: TrainConfig,
        device: torch.device | None = None,
        revision: str | None = None,
    ) -> None:
        super().__init__()
        # Every process, and every resume, must draw the same starting head.
        torch.manual_seed(config.seed)
        config = fitted(config, base)
        self.config, self.device = config, device or chosen_device()
        self.tokenizer, self.encoder = load_encoder(base, config, revision)
        self.base_checksum = weights_checksum(self.encoder)
        self.encoder.requires_grad_(False)
        layers = layers_of(self.encoder)
        count = len(layers) - (config.trained_layers or 0)
        self._trained = [layer.requires_grad_(True) for layer in layers[count:]]
        if config.has_link_head:
            self.head = LinkHead(self.encoder.config.hidden_size, concepts, config)
        if config.objective != "links":
            self.word_head, self.word_head_is_new = load_word_head(base, self.encoder, revision)
        self.to(self.device)
        self._frozen: FrozenLayers | None = None
        if config.path == "tuned" and self.encoder.config.model_type in BERT_LIKE_MODELS:
            dtype = reduced_type(self.device) if config.precision == "reduced" else torch.float32
            self._frozen = FrozenLayers(self.encoder.eval(), count, dtype, config.cache_gb)
        elif config.path == "tuned":
            log.info("%s: is not of BERT's or XLM-R's design, so it takes the plain path.", base)
        self.eval()

    def train(self, mode: bool = True) -> "LinkModel":
        super().train(mode)
        self.encoder.train(mode and self.config.dropout and self._frozen is None)
        for layer in self._trained:
            layer.train(mode and self.config.dropout)
        return self

    def trained_weights(self) -> dict[str, nn.Parameter]:
        return {name: weight for name, weight in self.named_parameters() if weight.requires_grad}

    def trained_state(self) -> dict[str, Tensor]:
        """Return the tensors that differ from the base model."""
        scale = {"head.scale": self.head.scale} if self.config.has_link_head else {}
        return {name: weight.detach() for name, weight in self.trained_weights().items()} | scale

    def labelled_rows(self, batch: Batch) -> int:
        """Return how many terms the batch's loss has."""
        if batch.task == "sections":
            return len(batch.windows)
        each = self.config.predict_from == "each-token"
        return sum(end - start if each else 1 for w in batch.windows for start, end, _ in w.anchors)

    def forward(self, batch: Batch) -> Tensor:
        """Return the summed loss.

        The link head stays outside autocast, since its scaled cosines need full precision.
        """
        if batch.task == "sections":
            return counterpart_loss(self._window_means(batch.windows))
        each = self.config.predict_from == "each-token"
        states, cls, labels = self.anchor_states(batch.windows, each_token=each)
        if batch.task == "mlm":
            # Scoring every word of the tokenizer costs more than all the layers.
            with fast_precision(self.device, self.config.precision == "reduced"):
                scores = self.word_head(states)
            return nn.functional.cross_entropy(scores.float(), labels, reduction="sum")
        loss = self.head.softmax.loss(self.head(states, cls), labels)
        if weight := self.config.contrast_weight:
            counts = [self.labelled_rows(Batch(batch.task, [window])) for window in batch.windows]
            windows = torch.repeat_interleave(labels.new_tensor(counts))
            for rows in (groups := windows // WINDOWS_PER_CONTRAST) == groups.unique()[:, None]:
                loss = loss + weight * mention_loss(states[rows], labels[rows], windows[rows])
        return loss

    def anchor_states(
        self, windows: Sequence[Window], *, each_token: bool = False
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Return the state, the window's CLS state and the label of each anchor or token."""
        requests, members, owners, cls_rows, labels = [], [], list[int](), [], list[int]()
        offset, most = 0, 1 if self.config.predict_from == "first-token" else None
        for window in windows:
            spans = [(range(start, end)[:most], label) for start, end, label in window.anchors]
            positions = sorted({0, *(position for span, _ in spans for position in span)})
            row_of = {position: row for row, position in enumerate(positions, offset)}
            for span, label in spans:
                for group in [[position] for position in span] if each_token else [list(span)]:
                    members += [row_of[position] for position in group]
                    owners += [len(labels)] * len(group)
                    cls_rows.append(offset)
                    labels.append(label)
            requests.append(StatesRequest(window.tokens, positions))
            offset += len(positions)
        states, owner = self._last_layer(requests), torch.tensor(owners, device=self.device)
        sums = states.new_zeros(len(labels), states.shape[1]).index_add(0, owner, states[members])
        return sums / owner.bincount()[:, None], states[cls_rows], owner.new_tensor(labels)

    @torch.no_grad()
    def read_anchors(self, windows: Sequence[Window]) -> Iterator[tuple[Tensor, Tensor, Tensor]]:
        """Yield `anchor_states` for any number of windows, a part at a time."""
        longest = max((len(window.tokens) for window in windows), default=1)
        size = max(TOKENS_PER_PREDICTION[self.device.type] // longest, 1)
        for first in range(0, len(windows), size):
            rows = self.anchor_states(windows[first : first + size])
            yield from zip(*(part.split(ROWS_PER_SOFTMAX) for part in rows), strict=True)

    @torch.no_grad()
    def log_probabilities(self, windows: Sequence[Window]) -> Iterator[Tensor]:
        """Yield each anchor's log-probabilities over all concepts."""
        for states, cls, _ in self.read_anchors(windows):
            yield from self.head.log_probabilities(states, cls).cpu()

    @torch.no_grad()
    def unit_vectors(self, windows: Sequence[Window]) -> Tensor:
        """Return each anchor's state as the softmax gets it, which is centred."""
        states = [self.head(states, cls) for states, cls, _ in self.read_anchors(windows)]
        return nn.functional.normalize(torch.cat(states))

    @torch.no_grad()
    def word_accuracy(self, windows: Sequence[Window]) -> float:
        right = [self.word_head(s).argmax(1) == word for s, _, word in self.read_anchors(windows)]
        return float(torch.cat(right).float().mean())

    def _window_means(self, windows: Sequence[Window]) -> Tensor:
        requests = [
            StatesRequest(window.tokens, list(range(len(window.tokens)))) for window in windows
        ]
        states = self._last_layer(requests).split([len(window.tokens) for window in windows])
        return torch.stack([rows.mean(0) for rows in states])

    def _last_layer(self, requests: Sequence[StatesRequest]) -> Tensor:
        autocast = fast_precision(self.device, self.config.precision == "reduced")
        if self._frozen is None:
            with autocast:
                return plain_states(self.encoder, requests).float()
        inputs = self._frozen.outputs([request.tokens for request in requests])
        with autocast:
            return tuned_states(self._trained, inputs, requests).float()
