"""Title encoders: any sentence-transformers model, or `none`."""

import re
import threading
from collections.abc import Sequence
from contextlib import closing
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from wikiweave.errors import has_extra, install_command
from wikiweave.progress import log, progress
from wikiweave.vectors.arrays import Vectors, unit_length
from wikiweave.vectors.cache import VectorCache, cache_path
from wikiweave.vectors.devices import chosen_device
from wikiweave.vectors.models import LABSE, loading, loading_options, model_identity, model_location
from wikiweave.vectors.spelling import spelling_vectors
from wikiweave.vectors.token_vectors import TokenVectors, are_stored, store_token_vectors

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

NO_ENCODER = "none"
MAX_TOKENS = 64
SIMILARITY_PROMPTS = "STS", "sts", "sentence-similarity", "text-matching"
TEXTS_PER_SAVE = 512
# Few, as sentences differ in length and padding costs as much as text.
TEXTS_PER_READ = 4
# Threads cannot share a tokeniser.
_ONE_AT_A_TIME = threading.Lock()
_opened_token_vectors = lru_cache(1)(TokenVectors)


class Encoder:
    """Loads its model only if a text is not in the cache."""

    def __init__(self, name: str | Path | None = None) -> None:
        if name is None:
            name = LABSE if has_extra("neural") else NO_ENCODER
            if name == NO_ENCODER:
                log.warning(
                    "Using --encoder none, as the neural extra is missing. For LaBSE, run %s.",
                    install_command("neural"),
                )
        self.name = NO_ENCODER if str(name).lower() == NO_ENCODER else model_location(name)
        self.identity = NO_ENCODER if self.name == NO_ENCODER else model_identity(self.name)
        self._revision = None if Path(self.name).is_dir() else self.identity.partition("@")[2]

    def could_be(self, identity: str) -> bool:
        """Whether a stored identity may be this one's. Either may lack the revision."""
        is_unrevised = self.name in (identity, self.identity)
        return identity == self.identity or (
            is_unrevised and identity.partition("@")[0] == self.name
        )

    def prepare(self, texts: Sequence[str], kind: str = "titles") -> None:
        """Fill the cache. An interrupted call keeps what it had encoded."""
        if self.name == NO_ENCODER:
            return
        with closing(VectorCache(self.identity)) as cache:
            if missing := cache.missing(texts):
                self._fill(cache, missing, kind)

    def encode(self, texts: Sequence[str], kind: str = "titles") -> Vectors:
        """A unit vector for each text."""
        if self.name == NO_ENCODER or not texts:
            return spelling_vectors(texts)
        self.prepare(texts, kind)
        with closing(VectorCache(self.identity)) as cache:
            return cache.get(texts)

    def count_tokens(self, texts: Sequence[str]) -> list[int]:
        """Those that the model would read."""
        with _ONE_AT_A_TIME:
            return self._count_tokens(texts)

    def read(self, texts: Sequence[str]) -> list[tuple[Vectors, Vectors]]:
        """Each text's unit vector, and its tokens' vectors in context. These are not cached."""
        from wikiweave.vectors.precision import fast_precision

        with _ONE_AT_A_TIME, fast_precision(self._model.device):
            if self._is_static:
                rows, vectors = self._embeddings, self._run_model(list(texts))
                ids = (self._tokenizer.encode(text, add_special_tokens=False).ids for text in texts)
                return [(v, rows[own or [0]]) for v, own in zip(vectors, ids, strict=True)]
            outputs = self._model.encode(
                list(texts),
                prompt=self._prompt,
                output_value=None,
                batch_size=TEXTS_PER_READ,
                show_progress_bar=False,
            )
            # The first token and the last are the tokeniser's own.
            first = self._count_tokens([self._prompt.strip()])[0] - 1 if self._prompt else 1
        found = []
        for output in outputs:
            sentence = output["sentence_embedding"].float().cpu().numpy()
            tokens = output["token_embeddings"][output["attention_mask"] > 0].float().cpu().numpy()
            found.append(
                (
                    unit_length(sentence[None])[0],
                    tokens[first:-1] if tokens[first + 1 :].size else tokens,
                )
            )
        return found

    def token_vectors(self) -> TokenVectors | None:
        """None for `none`. They are copied from the model once, into the cache."""
        if self.name == NO_ENCODER:
            return None
        if not are_stored(path := cache_path(self.identity)):
            with _ONE_AT_A_TIME, closing(VectorCache(self.identity)):
                store_token_vectors(path, self._embeddings, self._tokenizer)
        return _opened_token_vectors(path)

    def load(self) -> None:
        """Now, so that the first text that the cache lacks need not wait for it."""
        if self.name != NO_ENCODER:
            with _ONE_AT_A_TIME:
                self._run_model(["a"])

    def release(self) -> None:
        """Give back the model's memory."""
        self.__dict__.pop("_model", None)

    def _fill(self, cache: VectorCache, missing: list[str], kind: str) -> None:
        with _ONE_AT_A_TIME:
            # Batches of one length need no padding.
            lengths = np.array(self._count_tokens(missing))
            order = np.argsort(lengths, kind="stable")
            with progress(f"Encoding {len(missing):,} {kind}", lengths.sum()) as advance:
                for start in range(0, len(order), TEXTS_PER_SAVE):
                    chosen = order[start : start + TEXTS_PER_SAVE]
                    batch = [missing[index] for index in chosen]
                    cache.put(batch, self._run_model(batch))
                    advance(lengths[chosen].sum())

    def _count_tokens(self, texts: Sequence[str]) -> list[int]:
        if self._is_static:
            return [len(tokens) for tokens in self._tokenizer.encode_batch(list(texts))]
        tokens = self._model.tokenizer(list(texts), truncation=True, max_length=MAX_TOKENS)
        return list(map(len, tokens["input_ids"]))

    def _run_model(self, texts: list[str]) -> Vectors:
        from wikiweave.vectors.precision import fast_precision

        with fast_precision(self._model.device):
            vectors = self._model.encode(
                texts,
                prompt=self._prompt,
                batch_size=256,
                convert_to_tensor=True,
                show_progress_bar=False,
            )
        return unit_length(vectors.float().cpu().numpy())

    @property
    def _is_static(self) -> bool:
        return self._model.transformers_model is None

    @property
    def _tokenizer(self) -> Any:
        return self._model.tokenizer if self._is_static else self._model.tokenizer.backend_tokenizer

    @property
    def _embeddings(self) -> Vectors:
        network = self._model.transformers_model
        layer: Any = self._model[0].embedding if network is None else network.get_input_embeddings()
        return np.asarray(layer.weight.detach().float().cpu().numpy())

    @property
    def _prompt(self) -> str | None:
        """The prefix for comparing texts of one kind. None leaves the model's default."""
        prompts = self._model.prompts
        if named := next(filter(None, map(prompts.get, SIMILARITY_PROMPTS)), None):
            return str(named)
        # Most E5 models name their prefix only in their README.
        is_e5 = re.search(r"(?<![a-z0-9])e5-(?!.*instruct)", Path(self.name).name.lower())
        return "query: " if is_e5 else None

    @cached_property
    def _model(self) -> "SentenceTransformer":
        log.info("Loading %s", self.name)
        with loading(self.name):
            from sentence_transformers import SentenceTransformer

            options = loading_options(self.name, self._revision)
            model = SentenceTransformer(
                self.name,
                device=str(chosen_device()),
                model_kwargs={"use_safetensors": True},
                **options,
            )
        if model.transformers_model is not None:
            model.max_seq_length = MAX_TOKENS
        return model
