"""Word translations for a pair of wikis, learned from pairs of texts that mean the same.

A dictionary has a row for each term of one wiki, and a column for each term of the other.
"""

import numpy as np
import pyarrow as pa
from scipy import sparse

from wikiweave.sections.evidence.terms import COLUMNS, document_counts
from wikiweave.vectors.groups import Floats, Values, decoded_pairs, pair_codes, ranks_within
from wikiweave.vectors.sparse_rows import entry_pairs, row_maxima, top_entries

TRANSLATIONS = 3
MIN_WEIGHT = 0.08
ROUNDS = 2
MIN_SECTIONS = 2
DICTIONARY_SCHEMA = pa.schema({"term_a": pa.int32(), "term_b": pa.int32(), "weight": pa.float32()})


def dictionary_from_names(first: sparse.csr_array, second: sparse.csr_array) -> sparse.csr_array:
    """From the names of concepts, whose words translate each other one to one.

    The weight is a Dice coefficient, in which the words of a name compete for each other's.
    """
    entry_a, entry_b = entry_pairs(first, second)
    codes, pair = np.unique(
        pair_codes(first.indices[entry_a], second.indices[entry_b]), return_inverse=True
    )
    a, b = decoded_pairs(codes)
    either = document_counts(first)[a] + document_counts(second)[b] + 1
    dice = 2 * np.bincount(pair) / either
    for _ in range(ROUNDS):
        claim = dice[pair] ** 2
        rivals = np.maximum(*(np.bincount(side, claim)[side] for side in (entry_a, entry_b)))
        dice = 2 * np.bincount(pair, claim / rivals) / either + 1e-9
    return _strongest(a, b, dice)


def dictionary_from_sections(
    first: sparse.csr_array, second: sparse.csr_array, probability: Floats
) -> sparse.csr_array:
    """From matched sections, which only tell of the same things. The weight is a correlation."""
    weighted = first.copy()
    weighted.data *= np.repeat(probability, np.diff(first.indptr))
    counts_a, counts_b = probability @ first, probability @ second
    together = sparse.csr_array(weighted.T @ second)
    a = np.repeat(np.arange(COLUMNS, dtype=np.int32), np.diff(together.indptr))
    n_a, n_b, total = counts_a[a], counts_b[together.indices], probability.sum() + 1
    # One shared section is discounted, as any two of its words have that.
    excess = together.data - n_a * n_b / total - (MIN_SECTIONS - 1)
    together.data = excess / np.sqrt((n_a + 1) * (n_b + 1) * (1 - n_a / total) * (1 - n_b / total))
    together.data[together.data < MIN_WEIGHT] = 0
    together.eliminate_zeros()
    return _strongest(*top_entries(together, 2 * TRANSLATIONS))


def translator(dictionary: sparse.csr_array) -> sparse.csr_array:
    """The matrix that puts terms into the other wiki's. One with no sure translation also stays."""
    stays = np.maximum(1 - 2 * row_maxima(dictionary), 0.2)
    same = sparse.csr_array((stays, np.arange(COLUMNS), np.arange(COLUMNS + 1)), dictionary.shape)
    return sparse.csr_array(dictionary.sqrt() + same)


def empty_dictionary() -> sparse.csr_array:
    return sparse.csr_array((COLUMNS, COLUMNS), dtype=np.float32)


def dictionary_rows(dictionary: sparse.csr_array) -> pa.RecordBatch:
    entries = dictionary.tocoo()
    return pa.record_batch([entries.row, entries.col, entries.data], schema=DICTIONARY_SCHEMA)


def dictionary_of(rows: pa.Table, sides: str = "ab") -> sparse.csr_array:
    """From its stored rows. `ba` gives the reverse direction."""
    places = tuple(np.asarray(rows[f"term_{side}"]) for side in sides)
    return sparse.csr_array((np.asarray(rows["weight"]), places), shape=(COLUMNS, COLUMNS))


def _strongest(a: Values, b: Values, weight: Values) -> sparse.csr_array:
    """The pairs that are among the best few of both their terms."""
    a, b, weight = (values[weight >= MIN_WEIGHT] for values in (a, b, weight))
    kept = np.maximum(ranks_within(a, weight), ranks_within(b, weight)) < TRANSLATIONS
    entries = weight[kept].astype(np.float32), (a[kept], b[kept])
    return sparse.csr_array(entries, shape=(COLUMNS, COLUMNS))
