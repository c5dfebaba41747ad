"""One wiki's stored titles, read as a lexicon."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.sections.evidence.contents import FORMS
from wikiweave.sections.ranking.lexicon import Lexicon, covering_titles, frequency_ranks
from wikiweave.vectors.arrays import from_column
from wikiweave.vectors.groups import Floats
from wikiweave.workspace.table import Table

# The largest wikis, from which articles are copied with their headings.
LENDERS = 3
# A worker keeps small lexicons from one pair to the next.
SMALL_LEXICONS, SMALL_LEXICON_TITLES = 8, 8_000


@dataclass(frozen=True)
class _Tables:
    titles: Table
    title_vectors: Table
    title_statistics: Table | None
    title_profiles: Table | None
    roles: Table | None
    lenders: tuple[tuple[Table, Table], ...]
    """Their titles and profiles."""


def read_lexicon(tables: Mapping[str, Table], hubs: Sequence[str], lang: str) -> Lexicon:
    others = (hub for hub in hubs[:LENDERS] if hub != lang)
    own = _Tables(
        tables[f"titles/{lang}"],
        tables[f"title_vectors/{lang}"],
        tables.get(f"title_statistics/{lang}"),
        tables.get(f"title_profiles/{lang}"),
        tables.get(f"roles/{lang}"),
        tuple((tables[f"titles/{hub}"], tables[f"title_profiles/{hub}"]) for hub in others),
    )
    return _kept(own) if own.titles.manifest.rows <= SMALL_LEXICON_TITLES else _read(own)


def float_columns(rows: pa.Table) -> dict[str, Floats]:
    return {name: np.asarray(rows[name].to_numpy(), np.float32) for name in rows.column_names}


def _read(tables: _Tables) -> Lexicon:
    titles = tables.titles.read()
    measures = float_columns(titles.drop_columns(["key", "title"]))
    articles, position, size = (measures.pop(name) for name in ("articles", "position", "size"))
    if tables.title_statistics:
        measures = float_columns(tables.title_statistics.read())
    if tables.title_profiles:
        measures |= float_columns(tables.title_profiles.read(FORMS))
        measures |= _borrowing((tables.titles, tables.title_profiles), tables.lenders)
    roles = float_columns(tables.roles.read().drop_columns("key")) if tables.roles else None
    return Lexicon(
        titles["title"].to_pylist(),
        articles,
        frequency_ranks(articles),
        position,
        size,
        from_column(tables.title_vectors.read()["vector"]),
        covering_titles(articles),
        measures,
        np.stack(list(roles.values()), axis=1) if roles else None,
    )


_kept = lru_cache(SMALL_LEXICONS)(_read)


def _borrowing(
    wiki: tuple[Table, Table], lenders: Sequence[tuple[Table, Table]]
) -> dict[str, Floats]:
    """How much commoner each title is in any lender, and how much commoner its words are."""
    keys, own = _commonness(*wiki)
    lead = np.zeros_like(own)
    for their_keys, theirs in (_commonness(*lender) for lender in lenders):
        rows = np.asarray(pc.index_in(keys, their_keys).fill_null(-1))
        shared = rows >= 0
        lead[:, shared] = np.fmax(lead[:, shared], theirs[:, rows[shared]] - own[:, shared])
    return dict(zip(("borrowed_title", "borrowed_words"), lead, strict=True))


def _commonness(titles: Table, profiles: Table) -> tuple[pa.Array, Floats]:
    rows = titles.read(["key", "articles"])
    articles, rates = np.asarray(rows["articles"]), profiles.read(["word_rate"])["word_rate"]
    frequency = np.log(articles / articles.max(initial=1))
    return rows["key"].combine_chunks(), np.stack([frequency, rates], dtype=np.float32)
