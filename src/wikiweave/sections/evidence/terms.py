"""Terms: word stems, numbers and linked concepts, each hashed to a column of a sparse matrix.

All wikis share the columns, so a name or a number that two of them spell alike is one term.
"""

import re
import string
import zlib
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from wikiweave.vectors.arrays import unit_rows
from wikiweave.vectors.groups import Floats, Values
from wikiweave.vectors.spelling import romanise
from wikiweave.vectors.words import words_of

COLUMNS = 1 << 20
TERMS = pa.list_(pa.int32())
STEM_LETTERS = 6
# Enough for a stem after an elided article, as in `dell'economia`.
TOKEN_LETTERS = 11
MAX_TITLE_WORDS = 8
CHARACTERS_PER_WORD = 4
TOKENS_IN_MEMORY = 1 << 19
PUNCTUATION = string.punctuation + "«»‘’“”„‚–—…·،؛।。、「」（）\u200b"
# Thai, Lao, Tibetan, Burmese, Khmer, Japanese and Chinese.
_UNSPACED = "[\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]"
# Romanising loses most of what tells Chinese and Japanese words apart.
_FIRST_IDEOGRAPH = "\u2e80"
# Single digits are mostly footnote marks and list numbers.
_NUMBER = re.compile(r"\d{2,}")


class Occurrences(NamedTuple):
    """Terms in the order of their texts."""

    row: Values
    place: Values
    """Which token of its text each came from."""
    term: Values


def term_of(text: str) -> int:
    return zlib.crc32(text.encode()) % COLUMNS


def title_terms(titles: pa.Array) -> sparse.csr_array:
    """A row for each short text, with 1 in the columns of its first words' stems."""
    words, _ = text_terms(titles, MAX_TITLE_WORDS)
    places = words.row, words.term
    return sparse.csr_array(
        (np.ones(len(words.row), np.float32), places), (len(titles), COLUMNS)
    ).sign()


def text_terms(texts: pa.Array, max_words: int) -> tuple[Occurrences, Occurrences]:
    """The stems of the first words of many texts, and their numbers in any script's digits."""
    lists = pc.utf8_split_whitespace(_with_spaces(texts, CHARACTERS_PER_WORD * max_words))
    row = np.asarray(pc.list_parent_indices(lists))
    place = np.arange(len(row)) - np.asarray(lists.offsets)[row]
    tokens = pc.utf8_trim(lists.flatten(), PUNCTUATION)
    is_number = np.asarray(pc.utf8_is_decimal(pc.utf8_slice_codeunits(tokens, 0, 1)))

    def found(is_read: Values, terms_of: Callable[[str], tuple[int, ...]]) -> Occurrences:
        """Each distinct token is read once."""
        cut = pc.utf8_slice_codeunits(tokens.filter(is_read), 0, TOKEN_LETTERS)
        distinct = pc.utf8_lower(cut).dictionary_encode()
        each = pa.array(list(map(terms_of, distinct.dictionary.to_pylist())), TERMS)
        terms = each.take(distinct.indices)
        token = np.flatnonzero(is_read)[np.asarray(pc.list_parent_indices(terms))]
        return Occurrences(row[token], place[token], np.asarray(terms.flatten()))

    return found(~is_number & (place < max_words), _word_stems), found(is_number, _numbers)


def word_terms(words: Sequence[str]) -> Values:
    """The stem of each word, which is in lower case."""
    return np.array([_stem(word[:STEM_LETTERS]) for word in words], np.int64)


def term_lists(matrix: sparse.csr_array) -> pa.Array:
    """The inverse of `term_matrix`."""
    return pa.ListArray.from_arrays(matrix.indptr.astype(np.int32), matrix.indices.astype(np.int32))


def term_matrix(column: pa.ChunkedArray | pa.Array) -> sparse.csr_array:
    """A row for each list of distinct terms, with 1 in their columns."""
    lengths = np.asarray(pc.list_value_length(column), np.int32)
    terms = np.array(pc.list_flatten(column), np.int32)
    entries = np.ones(len(terms), np.float32), terms, np.append(np.int32(0), lengths.cumsum())
    return sparse.csr_array(entries, shape=(len(lengths), COLUMNS))


def document_counts(matrix: sparse.csr_array) -> Floats:
    """For each column, the rows that have it."""
    return np.bincount(matrix.indices, minlength=matrix.shape[1]).astype(np.float32)


def idf_weighted(matrix: sparse.csr_array) -> sparse.csr_array:
    """Rows of unit length, in which a term counts for more the fewer rows have it."""
    idf = np.log(np.float32(1 + matrix.shape[0]) / document_counts(matrix)[matrix.indices])
    return unit_rows(sparse.csr_array((idf, matrix.indices, matrix.indptr), matrix.shape))


def _with_spaces(texts: pa.Array, characters: int) -> pa.Array:
    """A text in a script without spaces becomes the words of its start, and its later numbers."""
    needs_them = pc.match_substring_regex(pc.utf8_slice_codeunits(texts, 0, 40), _UNSPACED)
    divided = [
        " ".join([*words_of(text[:characters]), *_NUMBER.findall(text, characters)])
        for text in texts.filter(needs_them).to_pylist()
    ]
    return pc.replace_with_mask(texts, needs_them, pa.array(divided, texts.type))


@lru_cache(TOKENS_IN_MEMORY)
def _word_stems(token: str) -> tuple[int, ...]:
    bare = token.strip(PUNCTUATION).lower()
    if bare.isalpha() and bare[0] < "\u0900":
        return (_stem(bare[:STEM_LETTERS]),)
    return tuple(_stem(word[:STEM_LETTERS]) for word in words_of(bare) if not word[0].isdigit())


@lru_cache(TOKENS_IN_MEMORY)
def _stem(start: str) -> int:
    return term_of(start if start[0] >= _FIRST_IDEOGRAPH else romanise(start)[:STEM_LETTERS])


@lru_cache(TOKENS_IN_MEMORY)
def _numbers(token: str) -> tuple[int, ...]:
    return tuple(term_of(str(int(digits))) for digits in _NUMBER.findall(token))
