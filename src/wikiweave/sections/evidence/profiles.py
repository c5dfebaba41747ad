"""A title's profile: what its sections say and link to, in all the articles that have it."""

from collections.abc import Iterable, Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from wikiweave.sections.evidence.contents import CONTENT_SCHEMA, FORMS, KINDS
from wikiweave.sections.evidence.terms import (
    COLUMNS,
    TERMS,
    document_counts,
    term_lists,
    term_matrix,
    title_terms,
)
from wikiweave.vectors.arrays import Indices, unit_rows
from wikiweave.vectors.groups import Floats, ranks_within, share
from wikiweave.vectors.sparse_rows import largest_in_rows

# The nth commonest title is described by an nth of this many sections, within those bounds.
SAMPLE_OF_COMMONEST = 20_000
SECTIONS_PER_TITLE = 3, 200
TITLES_PER_BLOCK = 1_000
TERMS_PER_PROFILE = 64
LEAST_RATE = 3e-4
PROFILES = ("words", "links")
PROFILE_SCHEMA = pa.schema(
    dict.fromkeys(PROFILES, TERMS)
    | {f"{name}_weights": pa.list_(pa.float32()) for name in PROFILES}
    | dict.fromkeys(("word_rate", *FORMS), pa.float32())
)


def title_profiles(contents: Iterable[pa.RecordBatch], keys: pa.Array) -> pa.RecordBatch:
    """A row for each key, from a wiki's section contents.

    `word_rate` is the mean log of the share of the wiki's sections that use a word of the title.
    """
    sample, titles, documents, sections = _sampled(contents, keys)
    seen = np.bincount(titles, minlength=len(keys))
    blocks: dict[str, list[sparse.csr_array]] = {name: [] for name in PROFILES}
    forms = (np.bincount(titles, sample[name], len(keys)) for name in FORMS)
    for start in range(0, max(len(keys), 1), TITLES_PER_BLOCK):
        uses = seen[start : start + TITLES_PER_BLOCK]
        rows = np.flatnonzero((titles >= start) & (titles < start + len(uses)))
        entries = np.ones(len(rows), np.float32), (titles[rows] - start, np.arange(len(rows)))
        by_title = sparse.csr_array(entries, shape=(len(uses), len(rows)))
        for name, terms in _terms_by_profile(sample.take(rows)).items():
            blocks[name].append(_weighted(by_title @ terms, documents[name], sections, uses))
    profiles = [sparse.vstack(blocks[name], "csr") for name in PROFILES]
    own = title_terms(keys)
    logs = np.log(documents["words"] / max(sections, 1) + LEAST_RATE)
    columns = [
        *(term_lists(p) for p in profiles),
        *(pa.ListArray.from_arrays(p.indptr.astype(np.int32), p.data) for p in profiles),
        share(own @ logs, np.diff(own.indptr)).astype(np.float32),
        *(share(total, seen).astype(np.float32) for total in forms),
    ]
    return pa.record_batch(columns, schema=PROFILE_SCHEMA)


def profile_matrices(rows: pa.Table) -> dict[str, sparse.csr_array]:
    """By name, a row of unit length for each title."""
    matrices = {name: term_matrix(rows[name]) for name in PROFILES}
    for name, matrix in matrices.items():
        matrix.data = np.array(pc.list_flatten(rows[f"{name}_weights"]), np.float32)
    return matrices


def _sampled(
    contents: Iterable[pa.RecordBatch], keys: pa.Array
) -> tuple[pa.Table, Indices, dict[str, Floats], int]:
    """Each title's first few sections and their titles, and of all sections, each term's count."""
    room = np.clip(SAMPLE_OF_COMMONEST // np.arange(1, len(keys) + 1), *SECTIONS_PER_TITLE)
    documents = {name: np.zeros(COLUMNS, np.float32) for name in PROFILES}
    batches, numbers, sections = [], [np.zeros(0, np.int64)], 0
    for batch in contents:
        titles = np.asarray(pc.index_in(batch["key"], keys).fill_null(-1), np.int64)
        rows = np.flatnonzero(titles >= 0)
        rows = rows[ranks_within(titles[rows], -rows) < room[titles[rows]]]
        room -= np.bincount(titles[rows], minlength=len(keys))
        batches.append(batch.take(rows))
        numbers.append(titles[rows])
        sections += len(batch)
        for name, terms in _terms_by_profile(batch).items():
            documents[name] += document_counts(terms)
    sample = pa.Table.from_batches(batches) if batches else CONTENT_SCHEMA.empty_table()
    return sample, np.concatenate(numbers), documents, sections


def _terms_by_profile(batch: pa.RecordBatch | pa.Table) -> Mapping[str, sparse.csr_array]:
    words, numbers, links = (term_matrix(batch[kind]) for kind in KINDS)
    return {"words": words + numbers, "links": links}


def _weighted(
    counts: sparse.csr_array, documents: Floats, sections: int, seen: Indices
) -> sparse.csr_array:
    """A term counts by how much more often the title's sections have it than others do."""
    uses = np.repeat(seen, np.diff(counts.indptr))
    rate = (documents[counts.indices] + 5) / (sections + 5)
    counts.data = np.asarray(
        counts.data * np.log(np.maximum(counts.data / uses / rate, 1)), np.float32
    )
    counts.eliminate_zeros()
    return unit_rows(largest_in_rows(counts, TERMS_PER_PROFILE).sqrt())
