"""What each section holds, as terms."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from wikiweave.sections.evidence.terms import COLUMNS, TERMS, term_lists, term_of, text_terms
from wikiweave.vectors.arrays import Indices
from wikiweave.vectors.groups import Values

# A section's start says most about its topic, and reading on would cost more than it tells.
CHARACTERS = 1_600
OWN_WORDS = 80
WORDS_OF_SUBSECTION = 25
KINDS = ("words", "numbers", "links")
FORMS = ("years", "other_numbers", "dated_subject")
_YEAR = r"(^|\PN)\pN{4}(\PN|$)"
YEAR_TERMS = [term_of(str(year)) for year in range(1000, 2100)]
CHARACTERS_OF_LEAD = 120
CONTENT_SCHEMA = pa.schema(
    {"concept": pa.string(), "section": pa.int32(), "level": pa.int32(), "key": pa.string()}
    | {"characters": pa.int64()}
    | dict.fromkeys(KINDS, TERMS)
    | dict.fromkeys(FORMS, pa.float32())
)


def section_contents(
    sections: pa.RecordBatch, link_rows: Indices, links: pa.Array
) -> pa.RecordBatch:
    """A row for each section of level 2 or 3 with its subsections counted in.

    `sections` has whole articles, in order. `link_rows` says which of them has each linked concept.
    """
    level = np.asarray(sections["level"])
    has_title = np.asarray(pc.not_equal(sections["key"], ""))
    kept = np.flatnonzero(has_title & np.isin(level, (2, 3)))
    subsections = _subsections(level)[kept]
    both = subsections + sparse.eye_array(len(level), dtype=np.float32, format="csr")[kept]

    texts = pc.if_else(level > 0, pc.utf8_slice_codeunits(sections["text"], 0, CHARACTERS), "")
    words, numbers = text_terms(texts, OWN_WORDS)
    is_start = words.place < WORDS_OF_SUBSECTION
    concepts = links.dictionary_encode()
    linked = np.array(list(map(term_of, concepts.dictionary.to_pylist())), np.int32)

    def matrix(rows: Values, terms: Values) -> sparse.csr_array:
        """Not summed, as the product that follows does that faster."""
        starts = np.searchsorted(rows, np.arange(len(level) + 1))
        return sparse.csr_array(
            (np.ones(len(rows), np.float32), terms, starts), (len(level), COLUMNS)
        )

    # One product adds each section's own words and the starts of its subsections.
    parts = sparse.hstack([both - subsections, subsections], "csr")
    read = sparse.vstack(
        [matrix(words.row[at], words.term[at]) for at in (slice(None), is_start)], "csr"
    )
    found = [
        parts @ read,
        both @ matrix(numbers.row, numbers.term),
        both @ matrix(link_rows, linked[np.asarray(concepts.indices)]),
    ]
    characters = both.astype(np.int64) @ np.asarray(pc.utf8_length(sections["text"]))
    is_year = np.isin(numbers.term, YEAR_TERMS, kind="table")
    read_characters = both @ np.asarray(pc.utf8_length(texts)) + 100
    densities = (
        both @ np.bincount(numbers.row, at, len(level)) / read_characters
        for at in (is_year, ~is_year)
    )
    forms = *(np.sqrt(100 * density) for density in densities), _dated(sections)[kept]
    named = sections.select(["concept", "section", "level", "key"]).take(kept)
    return pa.record_batch(
        [*named.columns, characters, *map(term_lists, found), *np.array(forms, np.float32)],
        schema=CONTENT_SCHEMA,
    )


def _dated(sections: pa.RecordBatch) -> Values:
    """Whether each section's article starts with a year, as those on people and works do."""
    is_lead = np.asarray(sections["level"]) == 0
    starts = pc.utf8_slice_codeunits(sections["text"].filter(is_lead), 0, CHARACTERS_OF_LEAD)
    is_dated = np.asarray(pc.match_substring_regex(starts, _YEAR))
    return np.asarray(is_dated[is_lead.cumsum() - 1])


def _subsections(level: Values) -> sparse.csr_array:
    """For each section of level 2 or 3, those that stand under it."""
    rows, owners, owned = np.arange(len(level)), [], []
    for depth in 2, 3:
        above = np.maximum.accumulate(np.where(level <= depth, rows, 0))
        is_under = (level > depth) & (level[above] == depth)
        owners.append(above[is_under])
        owned.append(rows[is_under])
    places = np.concatenate(owners), np.concatenate(owned)
    return sparse.csr_array((np.ones(len(places[0]), np.float32), places), (len(level),) * 2)
