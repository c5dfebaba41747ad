"""Terms: word stems, numbers and linked concepts, each hashed to a column of a sparse matrix.

All wikis share the columns, so a name or a number that two of them spell alike is one term.
"""

import re
import string
import zlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from wikiweave.vectors.arrays import unit_rows
from wikiweave.vectors.groups import Floats
from wikiweave.vectors.spelling import romanise
from wikiweave.vectors.words import words_of

COLUMNS = 1 << 21
TERMS = pa.list_(pa.int32())
STEM_LETTERS = 6
TOKENS_IN_MEMORY = 1 << 18
# Romanising loses most of what tells Chinese and Japanese words apart.
_FIRST_IDEOGRAPH = "\u2e80"
# Single digits are mostly footnote marks and list numbers.
_NUMBER = re.compile(r"\d{2,9}")


def term_of(text: str) -> int:
    return zlib.crc32(text.encode()) % COLUMNS


def word_terms(text: str) -> list[int]:
    """The distinct stems of the words, in order."""
    return list(dict.fromkeys(chain.from_iterable(map(_token_terms, text.split()))))


def number_terms(text: str) -> list[int]:
    """The distinct numbers, whatever script their digits are in."""
    return list(dict.fromkeys(map(_number_term, _NUMBER.findall(text))))


def term_matrix(lists: Sequence[Iterable[int]] | pa.ChunkedArray | pa.Array) -> sparse.csr_array:
    """A row for each list of distinct terms, with 1 in their columns."""
    column = lists if isinstance(lists, pa.ChunkedArray | pa.Array) else pa.array(lists, TERMS)
    lengths = np.asarray(pc.list_value_length(column), np.int32)
    terms = np.array(pc.list_flatten(column), np.int32)
    entries = np.ones(len(terms), np.float32), terms, np.append(np.int32(0), lengths.cumsum())
    return sparse.csr_array(entries, shape=(len(lengths), COLUMNS))


def document_counts(matrix: sparse.csr_array) -> Floats:
    """For each column, the rows that have it."""
    return np.bincount(matrix.indices, minlength=matrix.shape[1]).astype(np.float32)


def idf_weighted(matrix: sparse.csr_array) -> sparse.csr_array:
    """Rows of unit length, in which a term counts for more the fewer rows have it."""
    weighted = matrix.copy()
    weighted.data *= np.log((1 + matrix.shape[0]) / document_counts(matrix)[matrix.indices])
    return unit_rows(weighted)


@lru_cache(TOKENS_IN_MEMORY)
def _token_terms(token: str) -> tuple[int, ...]:
    bare = token.strip(string.punctuation).lower()
    if bare.isascii() and bare.isalpha():
        return (term_of(bare[:STEM_LETTERS]),)
    words = (word for word in words_of(token) if not word[0].isdigit())
    stems = (w if w[0] >= _FIRST_IDEOGRAPH else romanise(w)[:STEM_LETTERS] for w in words)
    return tuple(map(term_of, stems))


@lru_cache(TOKENS_IN_MEMORY)
def _number_term(digits: str) -> int:
    return term_of(str(int(digits)))
