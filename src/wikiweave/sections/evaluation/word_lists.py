"""Wikis known only by lists of titles, such as the section paper's published lexicon."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

import numpy as np

from wikiweave.corpus.files import one_file
from wikiweave.errors import InputError
from wikiweave.languages import title_key, wiki_code
from wikiweave.sections.ranking.cooccurrence import Cooccurrence
from wikiweave.sections.ranking.lexicon import (
    Lexicon,
    covering_titles,
    encoder_text,
    frequency_ranks,
)
from wikiweave.sections.ranking.nearest import Nearest, find_nearest
from wikiweave.sections.ranking.wikis import Wikis
from wikiweave.tabular import read_rows
from wikiweave.vectors.encoders import Encoder
from wikiweave.workspace.pairs import Pair

MAX_BAND = 40
MAX_RANK = 10**9


def read_lexicons(
    path: str | Path, encoder: Encoder, ranks: str | Path | None = None
) -> dict[str, Lexicon]:
    """`frequency_band` is the whole part of log2 of a title's count.

    The file of `ranks` names the source titles, each with its exact `frequency_rank`.
    """
    bands: dict[str, dict[str, tuple[int, str]]] = {}
    for lang, title, band in _numbered_titles(path, "frequency_band", MAX_BAND):
        known, key = bands.setdefault(lang, {}), title_key(title)
        known[key] = max((band, title), known.get(key, (band, title)))
    exact: dict[str, dict[str, int]] = {lang: {} for lang in bands}
    for lang, title, rank in _numbered_titles(ranks, "frequency_rank", MAX_RANK) if ranks else ():
        ranked, key = exact.setdefault(lang, {}), title_key(title)
        ranked[key] = min(max(rank, 1), ranked.get(key, MAX_RANK))
    encoder.prepare([encoder_text(t) for known in bands.values() for _, t in known.values()])
    return {
        lang: lexicon_of({title: 2.0**b for b, title in known.values()}, encoder, exact[lang])
        for lang, known in bands.items()
    }


def lexicon_of(
    articles: Mapping[str, float], encoder: Encoder, ranks: Mapping[str, int] | None = None
) -> Lexicon:
    """From titles with distinct keys, and their counts."""
    counts = np.array(list(articles.values()), np.float32)
    rank = np.array([(ranks or {}).get(title_key(t), np.nan) for t in articles], np.float32)
    unranked = np.isnan(rank)
    rank[unranked] = max((ranks or {}).values(), default=0) + frequency_ranks(counts[unranked])
    unknown = np.full(len(counts), np.nan, np.float32)
    vectors = encoder.encode([encoder_text(title) for title in articles])
    is_source = ~unranked if ranks else covering_titles(counts)
    return Lexicon(list(articles), counts, rank, unknown, unknown, vectors, is_source)


def listed_wikis(
    lexicons: Mapping[str, Lexicon], counts: Mapping[Pair, Cooccurrence] | None = None
) -> Wikis:
    def cooccurrence(source: str, target: str) -> Cooccurrence:
        return (counts or {}).get((source, target), Cooccurrence.unknown())

    @cache
    def nearest(source: str, target: str) -> Nearest:
        together = cooccurrence(source, target)
        return Nearest.joined(find_nearest(lexicons[source], lexicons[target], together))

    return Wikis(
        sizes={lang: len(lexicon) for lang, lexicon in lexicons.items()},
        hubs=sorted(lexicons, key=lambda lang: -len(lexicons[lang])),
        lexicon=lexicons.__getitem__,
        cooccurrence=cooccurrence,
        nearest=nearest,
        outlines=lambda lang: None,
    )


def _numbered_titles(path: str | Path, column: str, most: int) -> Iterator[tuple[str, str, int]]:
    with one_file(path).open() as stream:
        for line, (lang, title, cell) in read_rows(stream, str(path), ("lang", "title", column)):
            if not (lang and title and cell.isdecimal() and len(cell) < 12 and int(cell) <= most):
                raise InputError(
                    f"{path}, line {line}: needs a language, a title and a whole {column} "
                    f"from 0 to {most:,}. Mend or remove the row."
                )
            yield wiki_code(lang), title, int(cell)
