"""An encoder's input embeddings, as a vector for any word.

They translate words less well than the encoder does, but read a whole article in milliseconds,
and without PyTorch.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from wikiweave.errors import StorageError
from wikiweave.storage import replacing
from wikiweave.vectors.arrays import Vectors, chunks, unit_length
from wikiweave.vectors.groups import Floats

DIMENSIONS = 256
TOKENS_SAMPLED = 20_000
# Tokenisers number their tokens roughly by frequency. This share of them is grammar.
COMMON_TOKENS = 0.026
EXTRA_TOKEN = 0.006
LEAST_RARITY = 0.1
MAX_WORD_CHARACTERS = 40
TABLE, TOKENIZER = ".tokens.npy", ".tokenizer.json"


class TokenVectors:
    def __init__(self, path: Path) -> None:
        """`path` is that of the files, without their endings."""
        from tokenizers import Tokenizer

        try:
            self._table = np.asarray(np.load(path.with_suffix(TABLE), mmap_mode="r"))
            self._tokenizer = Tokenizer.from_file(str(path.with_suffix(TOKENIZER)))
        except Exception as error:  # The tokeniser raises nothing narrower.
            raise StorageError(f"{path}{TABLE}: is damaged. Delete it, and try again.") from error
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()

    def of(self, words: Sequence[str]) -> tuple[Vectors, Floats]:
        """Each word's unit vector, and its rarity."""
        cut = [word[:MAX_WORD_CHARACTERS] for word in words]
        tokens = self._tokenizer.encode(cut, is_pretokenized=True, add_special_tokens=False)
        ids, word = np.array(tokens.ids, np.int64), np.array(tokens.word_ids, np.int64)
        # A word's longest part says most about it.
        lengths = np.array([end - start for start, end in tokens.offsets], np.float32)
        starts = np.searchsorted(word, np.arange(len(words) + 1))
        parts = sparse.csr_array((lengths, np.arange(len(ids)), starts), (len(words), len(ids)))
        vectors = parts @ self._table[ids].astype(np.float32)
        last = np.zeros(len(words), np.int64)
        np.maximum.at(last, word, ids)
        rank = last / len(self._table) + EXTRA_TOKEN * np.maximum(np.diff(starts), 1)
        rarity = np.maximum(np.log(rank / COMMON_TOKENS), LEAST_RARITY)
        return unit_length(vectors), rarity.astype(np.float32)


def are_stored(path: Path) -> bool:
    return all(path.with_suffix(ending).is_file() for ending in (TABLE, TOKENIZER))


def store_token_vectors(path: Path, embeddings: Vectors, tokenizer: Any) -> None:
    """Only their main directions are kept, in half precision."""
    sample = embeddings[:: 1 + len(embeddings) // TOKENS_SAMPLED]
    directions = np.linalg.eigh(np.cov(sample.T))[1][:, -DIMENSIONS:].astype(np.float32)
    parts = chunks(np.arange(len(embeddings)), embeddings.shape[1])
    table = np.concatenate([(embeddings[rows] @ directions).astype("<f2") for rows in parts])
    with replacing(path.with_suffix(TABLE)) as scratch, scratch.open("wb") as file:
        np.save(file, table)
    with replacing(path.with_suffix(TOKENIZER)) as scratch:
        tokenizer.save(str(scratch))
