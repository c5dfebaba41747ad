"""A title's profile: what its sections say and link to, in all the articles that have it."""

from collections.abc import Iterable, Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from wikiweave.sections.evidence.contents import FORMS, KINDS
from wikiweave.sections.evidence.terms import COLUMNS, TERMS, term_lists, term_matrix, title_terms
from wikiweave.vectors.arrays import Indices, unit_rows
from wikiweave.vectors.groups import Floats, ranks_within, share
from wikiweave.vectors.sparse_rows import largest_in_rows

SECTIONS_PER_TITLE = 200
TERMS_PER_PROFILE = 64
# Beyond this, the rarest terms of each title are forgotten, to bound memory.
MAX_ENTRIES = 20_000_000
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
    counts = {name: sparse.csr_array((len(keys), COLUMNS), dtype=np.float32) for name in PROFILES}
    documents = {name: np.zeros(COLUMNS, np.float32) for name in PROFILES}
    seen, sections = np.zeros(len(keys), np.int64), 0
    forms = np.zeros((len(keys), len(FORMS)))
    for batch in contents:
        titles = np.asarray(pc.index_in(batch["key"], keys).fill_null(-1), np.int64)
        rows = np.flatnonzero(titles >= 0)
        rows = rows[seen[titles[rows]] + ranks_within(titles[rows], -rows) < SECTIONS_PER_TITLE]
        seen += np.bincount(titles[rows], minlength=len(keys))
        sections += len(batch)
        entries = np.ones(len(rows), np.float32), (titles[rows], rows)
        by_title = sparse.csr_array(entries, shape=(len(keys), len(batch)))
        forms += by_title @ np.stack([batch[name] for name in FORMS], axis=1)
        for name, terms in _terms_by_profile(batch).items():
            documents[name] += np.bincount(terms.indices, minlength=COLUMNS)
            counts[name] += by_title @ terms
            if counts[name].nnz > MAX_ENTRIES:
                counts[name] = largest_in_rows(counts[name], MAX_ENTRIES // 2 // len(keys))
    profiles = [_weighted(counts[name], documents[name], sections, seen) for name in PROFILES]
    own = title_terms(keys)
    logs = np.log(documents["words"] / max(sections, 1) + LEAST_RATE)
    columns = [
        *(term_lists(p) for p in profiles),
        *(pa.ListArray.from_arrays(p.indptr.astype(np.int32), p.data) for p in profiles),
        share(own @ logs, np.diff(own.indptr)).astype(np.float32),
        *share(forms.T, seen).astype(np.float32),
    ]
    return pa.record_batch(columns, schema=PROFILE_SCHEMA)


def profile_matrices(rows: pa.Table) -> dict[str, sparse.csr_array]:
    """By name, a row of unit length for each title."""
    matrices = {name: term_matrix(rows[name]) for name in PROFILES}
    for name, matrix in matrices.items():
        matrix.data = np.array(pc.list_flatten(rows[f"{name}_weights"]), np.float32)
    return matrices


def _terms_by_profile(batch: pa.RecordBatch) -> Mapping[str, sparse.csr_array]:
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
