"""Title encoders: any sentence-transformers model, or `none`."""

import threading
from collections.abc import Sequence
from contextlib import closing
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from wikiweave.errors import has_extra, install_command
from wikiweave.progress import log, progress
from wikiweave.vectors.arrays import Vectors, unit_length
from wikiweave.vectors.cache import VectorCache, cache_path
from wikiweave.vectors.models import LABSE, loading, model_identity, model_location
from wikiweave.vectors.spelling import spelling_vectors
from wikiweave.vectors.token_vectors import TokenVectors, are_stored, store_token_vectors

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

NO_ENCODER = "none"
MAX_TOKENS = 64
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
            outputs = self._model.encode(
                list(texts), output_value=None, batch_size=TEXTS_PER_READ, show_progress_bar=False
            )
        found = []
        for output in outputs:
            sentence = output["sentence_embedding"].float().cpu().numpy()
            tokens = output["token_embeddings"][output["attention_mask"] > 0].float().cpu().numpy()
            # The first and the last are the tokeniser's own.
            found.append(
                (unit_length(sentence[None])[0], tokens[1:-1] if tokens[2:].size else tokens)
            )
        return found

    def token_vectors(self) -> TokenVectors | None:
        """None for `none`. They are copied from the model once, into the cache."""
        if self.name == NO_ENCODER:
            return None
        if not are_stored(path := cache_path(self.identity)):
            with _ONE_AT_A_TIME, closing(VectorCache(self.identity)):
                model = self._model
                weights = model.transformers_model.get_input_embeddings().weight.detach()
                tokenizer = model.tokenizer.backend_tokenizer
                store_token_vectors(path, weights.float().cpu().numpy(), tokenizer)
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
        tokens = self._model.tokenizer(list(texts), truncation=True, max_length=MAX_TOKENS)
        return list(map(len, tokens["input_ids"]))

    def _run_model(self, texts: list[str]) -> Vectors:
        from wikiweave.vectors.precision import fast_precision

        with fast_precision(self._model.device):
            vectors = self._model.encode(
                texts, batch_size=256, convert_to_tensor=True, show_progress_bar=False
            )
        return unit_length(vectors.float().cpu().numpy())

    @cached_property
    def _model(self) -> "SentenceTransformer":
        log.info("Loading %s", self.name)
        with loading(self.name):
            from sentence_transformers import SentenceTransformer

            model = SentenceTransformer(self.name, model_kwargs={"use_safetensors": True})
        model.max_seq_length = MAX_TOKENS
        return model
