"""A pretrained encoder with a link head, of which only the top is trained."""

from collections.abc import Iterator, Sequence

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from wikiweave.errors import InputError
from wikiweave.links.config import TrainConfig
from wikiweave.links.head import TokenHead
from wikiweave.links.windows import Window
from wikiweave.vectors.models import MINILM, loading
from wikiweave.vectors.precision import fast_precision

TOKENS_PER_PASS = 768
TOKENS_PER_GPU_PASS = 16_384


class LinkModel(nn.Module):
    def __init__(self, base: str, concepts: int, config: TrainConfig) -> None:
        super().__init__()
        with loading(base):
            self.tokenizer = AutoTokenizer.from_pretrained(base)
            self.encoder = AutoModel.from_pretrained(
                base, use_safetensors=True, dtype=torch.float32
            )
        self._check_suitable(base, config)
        self.encoder.requires_grad_(False)
        self._trained_layers = list(self._layers()[-config.trained_layers :])
        for layer in self._trained_layers:
            layer.requires_grad_(True)
        self.head = TokenHead(self.encoder.config.hidden_size, concepts)
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.to(self.device).eval()

    @property
    def mask_token(self) -> int:
        return int(self.tokenizer.mask_token_id)

    def train(self, mode: bool = True) -> "LinkModel":
        """Dropout in the frozen layers would only add noise and time."""
        super().train(False)
        for layer in self._trained_layers:
            layer.train(mode)
        return self

    def trained_state(self) -> dict[str, Tensor]:
        """All that differs from the base model."""
        trained = {name for name, weight in self.named_parameters() if weight.requires_grad}
        return {
            name: weight
            for name, weight in self.state_dict().items()
            if name in trained or name.startswith("head.")
        }

    def anchor_states(self, windows: Sequence[Window]) -> tuple[Tensor, Tensor]:
        """The last layer at every token of every anchor, and which anchor each belongs to."""
        states = dict(self._last_layer(windows))
        spans = [
            states[index][start:end]
            for index, window in enumerate(windows)
            for start, end, _ in window.anchors
        ]
        lengths = torch.tensor([len(span) for span in spans], device=self.device)
        return torch.cat(spans), torch.repeat_interleave(lengths)

    def anchor_vectors(self, windows: Sequence[Window]) -> Tensor:
        states, owners = self.anchor_states(windows)
        lengths = owners.bincount()
        sums = states.new_zeros(len(lengths), states.shape[1]).index_add(0, owners, states)
        return sums / lengths[:, None]

    def labels_of(self, windows: Sequence[Window]) -> Tensor:
        labels = [anchor.label for window in windows for anchor in window.anchors]
        return torch.tensor(labels, device=self.device)

    def loss(self, windows: Sequence[Window]) -> Tensor:
        """Each token of an anchor predicts its concept, and each anchor weighs the same."""
        states, owners = self.anchor_states(windows)
        labels = self.labels_of(windows)
        losses = self.head.softmax.losses(self.head(states), labels[owners])
        return (losses / owners.bincount()[owners]).sum() / len(labels)

    @torch.no_grad()
    def best_concepts(self, windows: Sequence[Window], count: int) -> list[list[int]]:
        """For each anchor, from the mean of its tokens' states."""
        scores = self.head.softmax.log_probabilities(self.head(self.anchor_vectors(windows)))
        return scores.topk(min(count, scores.shape[1])).indices.tolist()

    def _last_layer(self, windows: Sequence[Window]) -> Iterator[tuple[int, Tensor]]:
        """Windows of like length run together, to spend little on padding."""
        budget = TOKENS_PER_PASS if self.device.type == "cpu" else TOKENS_PER_GPU_PASS
        order = sorted(range(len(windows)), key=lambda index: -len(windows[index].tokens))
        while order:
            size = max(budget // len(windows[order[0]].tokens), 1)
            group, order = order[:size], order[size:]
            tokens = [torch.tensor(windows[index].tokens) for index in group]
            padded = nn.utils.rnn.pad_sequence(tokens, True, -1).to(self.device)
            with fast_precision(self.device):
                output = self.encoder(
                    input_ids=padded.where(padded >= 0, self.tokenizer.pad_token_id),
                    attention_mask=padded >= 0,
                )
            # The softmax needs full precision.
            yield from zip(group, output.last_hidden_state.float(), strict=True)

    def _layers(self) -> nn.ModuleList:
        depth = getattr(self.encoder.config, "num_hidden_layers", 0)
        lists = (m for m in self.encoder.modules() if isinstance(m, nn.ModuleList))
        return next((layers for layers in lists if len(layers) == depth), nn.ModuleList())

    def _check_suitable(self, base: str, config: TrainConfig) -> None:
        special = [getattr(self.tokenizer, f"{t}_token_id") for t in ("mask", "cls", "sep", "pad")]
        if None in special or self.encoder.config.is_encoder_decoder or not self._layers():
            raise InputError(
                f"{base}: is not an encoder with a mask token and a stack of layers. "
                f"Choose a model of BERT's kind, such as {MINILM}."
            )
        if config.trained_layers > len(self._layers()):
            raise InputError(
                f"{base}: has {len(self._layers())} layers, so {config.trained_layers} cannot "
                "be trained. Lower trained_layers."
            )
        # RoBERTa's kind keeps two positions for itself.
        positions = getattr(self.encoder.config, "max_position_embeddings", 1 << 30) - 2
        if config.max_length > positions:
            raise InputError(
                f"{base}: reads at most {positions} tokens, not {config.max_length}. "
                "Lower max_length."
            )
