"""What each section holds and where it stands, as numbers that mean the same in any language."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.corpus.wikitext.markup import COUNTED_CHARACTERS, Markup
from wikiweave.trees.choice import Array
from wikiweave.vectors.groups import Floats
from wikiweave.workspace.table import Table

PAGES_PER_BATCH = 256
PROSE_LINE_CHARACTERS = 160
# Counted in the start of a section's plain text.
PATTERNS = {
    "years": r"\b(?:1[5-9]|20)[0-9][0-9]\b",
    "leading_numbers": r"(?m)^[0-9]",
    "number_ranges": r"[0-9][-–][0-9]",
    "commas": r"[,，、،]",
    "colons": r"[:：]",
    "brackets": r"[(（]",
    "initials": r"\b[A-Z]\.",
    "written_isbns": r"ISBN",
    "written_addresses": r"www\.|\.(?:com|org|net)\b",
}
PER_ITEM = ("link_items", "url_items", "template_items", "urls", "isbns", "italics", "parameters")
PRESENT = ("templates", "reference_lists", "grouped_lists", "footnotes", "urls", "isbns", "tables")
SIDES = ("before", "after")

# Small wikis leave many sections empty. These describe only the sections that have text.
OF_TEXT = (
    *("is_prose", "characters", "lines", "line_length", "names_subject", *PATTERNS),
    *("linked_share", "links_per_line", "listed_links"),
    *("items", *(f"{name}_per_item" for name in PER_ITEM)),
)
ORDER = (
    *("position", "sections_after", "is_last", "empty_next", "empty_previous"),
    *(f"{kind}_{s}" for kind in ("empty", "link_list", "footnote_list", "url_list") for s in SIDES),
)
CONTENTS = (
    *("is_subsection", "has_subsections", "is_empty", "text_before", "prose_after"),
    *(f"has_{name}" for name in (*PRESENT, "items")),
    *("only_templates", "is_blank", "article_has_footnotes", *OF_TEXT, *ORDER),
)
LINKS = ("linked_share", "links_per_line", "listed_links", *(f"link_list_{s}" for s in SIDES))
MARKUP = (
    *(f"has_{name}" for name in (*PRESENT, "items")),
    *(f"{name}_per_item" for name in PER_ITEM),
    *("items", "only_templates", "is_blank", "article_has_footnotes"),
    *(f"{kind}_{side}" for kind in ("footnote_list", "url_list") for side in SIDES),
)


@dataclass(frozen=True)
class SectionContents:
    """A row for each level-2 and level-3 section, with its subsections counted in."""

    keys: pa.Array
    headings: pa.Array
    values: Floats
    """A column for each of `CONTENTS`. NaN where a section or its dump lacks what it describes."""


def read_contents(pages: Sequence[Table]) -> Iterator[SectionContents]:
    """Yield the sections of one wiki's `pages` tables, a few articles at a time."""
    for table in pages:
        for batch in table.batches(["title", "sections", "links"], PAGES_PER_BATCH):
            if len(batch["sections"].flatten()):
                yield _contents(_Sections(batch))


def mean_contents(pages: Sequence[Table], keys: pa.Array) -> Floats:
    """For each title, the mean over its sections. NaN where none of them has a value."""
    rows_by_key = {key: row for row, key in enumerate(keys.to_pylist())}
    sums, counts = np.zeros((2, len(keys), len(CONTENTS)))
    for found in read_contents(pages):
        rows = np.array([rows_by_key.get(key, -1) for key in found.keys.to_pylist()], np.int64)
        values, rows = found.values[rows >= 0].astype(np.float64), rows[rows >= 0]
        np.add.at(sums, rows, np.nan_to_num(values))
        np.add.at(counts, rows, np.isfinite(values).astype(np.float64))
    return np.asarray(sums / np.where(counts, counts, np.nan), np.float32)


class _Sections:
    """The sections of some pages, the leads included, and sums over ranges of them."""

    def __init__(self, batch: pa.RecordBatch) -> None:
        self.batch, self.rows = batch, batch["sections"].flatten()
        sizes = pc.list_value_length(batch["sections"]).to_numpy()
        self.page_starts = sizes.cumsum() - sizes
        self.page = np.repeat(np.arange(len(batch)), sizes)
        self.first = self.page_starts[self.page]
        self.last = self.first + sizes[self.page]
        self.level = self.rows.field("level").to_numpy()
        self.own = np.arange(len(self.rows))
        self.end = np.where(self.level <= 2, self._next_start(2), self._next_start(3))

    def inside(self, values: Array) -> Array:
        return _range_sums(values, self.own, self.end)

    def before(self, values: Array) -> Array:
        return _range_sums(values, self.first, self.own)

    def after(self, values: Array) -> Array:
        return _range_sums(values, self.end, self.last)

    def in_article(self, values: Array) -> Array:
        return _range_sums(values, self.first, self.last)

    def around(self, name: str, is_kind: Array) -> dict[str, Array]:
        """Whether a section of some kind comes before each, and after it."""
        return {
            f"{name}_before": self.before(is_kind) > 0,
            f"{name}_after": self.after(is_kind) > 0,
        }

    @cached_property
    def characters(self) -> Array:
        return np.asarray(pc.utf8_length(self.rows.field("text")).to_numpy())

    @cached_property
    def lines(self) -> Array:
        breaks = pc.count_substring(self.rows.field("text"), "\n").to_numpy()
        return np.asarray(breaks + (self.characters > 0))

    def _next_start(self, level: int) -> Array:
        starts = np.append(np.flatnonzero(self.level <= level), len(self.level))
        return starts[np.searchsorted(starts, self.own, "right")]


def _range_sums(values: Array, starts: Array, ends: Array) -> Array:
    totals = np.append(0, np.cumsum(values, dtype=np.int64))
    return np.asarray(totals[ends] - totals[starts])


def _ratio(counts: Array, totals: Array) -> Array:
    return np.asarray(counts / np.maximum(totals, 1))


def _contents(sections: _Sections) -> SectionContents:
    columns = _of_text(sections) | _of_place(sections) | _of_links(sections) | _of_markup(sections)
    # A list of citation templates has no text, but it has items.
    is_filled = ~columns["is_empty"] | (columns["has_items"] == 1)
    columns |= _known_where(is_filled, {name: columns[name] for name in OF_TEXT})
    kept = np.flatnonzero(np.isin(sections.level, (2, 3)))
    values = np.column_stack([columns[name][kept] for name in CONTENTS]).astype(np.float32)
    keys, headings = (sections.rows.field(name).take(kept) for name in ("key", "heading"))
    return SectionContents(keys, headings, values)


def _of_text(s: _Sections) -> dict[str, Array]:
    starts = pc.utf8_slice_codeunits(s.rows.field("text"), 0, COUNTED_CHARACTERS // 2)
    counts = {
        name: s.inside(pc.count_substring_regex(starts, pattern).to_numpy())
        for name, pattern in PATTERNS.items()
    }
    counted_lines = s.inside(pc.count_substring(starts, "\n").to_numpy() + (s.characters > 0))
    # Writings about a subject name it, and a list of its own works seldom does.
    names = list(map(_longest_word, s.batch["title"].to_pylist()))
    texts = zip(starts.to_pylist(), s.page.tolist(), strict=True)
    mentions = s.inside(np.array([text.count(names[page]) for text, page in texts]))
    characters, lines = s.inside(s.characters), s.inside(s.lines)
    return {
        "is_subsection": s.level == 3,
        "has_subsections": s.end > s.own + 1,
        "is_empty": characters == 0,
        "is_prose": _ratio(characters, lines) >= PROSE_LINE_CHARACTERS,
        "characters": np.log1p(characters),
        "lines": np.log1p(lines),
        "line_length": np.log1p(_ratio(characters, lines)),
        "names_subject": np.minimum(_ratio(mentions, counted_lines), 1),
        **{name: np.log1p(_ratio(counts[name], counted_lines)) for name in PATTERNS},
    }


def _longest_word(title: str) -> str:
    return max(title.partition(" (")[0].split(), key=len, default=title)


def _of_place(s: _Sections) -> dict[str, Array]:
    is_top = s.level == 2
    prose = s.characters * (_ratio(s.characters, s.lines) >= PROSE_LINE_CHARACTERS)
    is_empty = (s.inside(s.characters) == 0) & (s.level > 0)
    return {
        "position": _ratio(s.before(is_top) + is_top - 0.5, s.in_article(is_top)),
        "sections_after": np.log1p(s.after(is_top)),
        "is_last": s.end == s.last,
        "text_before": _ratio(s.before(s.characters), s.in_article(s.characters)),
        "prose_after": _ratio(s.after(prose), s.in_article(s.characters)),
        "empty_next": np.append(is_empty, False)[s.end],
        "empty_previous": np.append(False, is_empty)[s.own],
        **s.around("empty", is_empty),
    }


def _of_links(s: _Sections) -> dict[str, Array]:
    links = s.batch["links"].flatten()
    pages = pc.list_parent_indices(s.batch["links"]).to_numpy()
    places = s.page_starts[pages] + links.field("section").to_numpy()
    lengths = links.field("end").to_numpy() - links.field("start").to_numpy()
    in_list = links.field("in_list").to_numpy(zero_copy_only=False)
    count, linked, listed = (np.bincount(places, w, len(s.own)) for w in (None, lengths, in_list))
    share = _ratio(s.inside(linked), s.inside(s.characters))
    columns = {
        "linked_share": share,
        "links_per_line": np.log1p(_ratio(s.inside(count), s.inside(s.lines))),
        "listed_links": np.log1p(_ratio(s.inside(listed), s.inside(s.lines))),
        **s.around("link_list", share > 0.7),
    }
    return _known_where(s.in_article(count) > 0, columns)


def _of_markup(s: _Sections) -> dict[str, Array]:
    if s.rows.type.get_field_index("markup") < 0:
        return {name: np.full(len(s.own), np.nan) for name in MARKUP}
    markup = s.rows.field("markup")
    own = {name: pc.struct_field(markup, name).fill_null(0).to_numpy() for name in Markup._fields}
    held = {name: s.inside(counts) for name, counts in own.items()}
    only_templates = (own["templates"] > 0) & (s.inside(s.characters) == 0)
    is_footnote_list = (own["reference_lists"] > 0) | only_templates
    columns = {
        **{f"has_{name}": held[name] > 0 for name in (*PRESENT, "items")},
        **{f"{name}_per_item": np.log1p(_ratio(held[name], held["items"])) for name in PER_ITEM},
        "items": np.log1p(held["items"]),
        "only_templates": only_templates,
        "is_blank": s.inside(s.characters + sum(own[name] for name in PRESENT)) == 0,
        "article_has_footnotes": s.in_article(own["footnotes"]) > 0,
        **s.around("footnote_list", is_footnote_list),
        **s.around("url_list", 2 * own["url_items"] > own["items"]),
    }
    # An article without any was saved as plain text, so its zeros would say nothing.
    is_marked_up = s.in_article(own["templates"] + own["reference_lists"]) > 0
    is_marked_up |= pc.list_value_length(s.batch["links"]).to_numpy()[s.page] > 0
    return _known_where(is_marked_up & markup.is_valid().to_numpy(zero_copy_only=False), columns)


def _known_where(is_known: Array, columns: dict[str, Array]) -> dict[str, Array]:
    return {name: np.where(is_known, values, np.nan) for name, values in columns.items()}
