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


def read_lexicons(path: str | Path, encoder: Encoder) -> dict[str, Lexicon]:
    """A lexicon for each language. `frequency_band` is the whole part of log2 of a count."""
    bands: dict[str, dict[str, tuple[int, str]]] = {}
    for lang, title, band in _banded_titles(path):
        known, key = bands.setdefault(lang, {}), title_key(title)
        known[key] = max((band, title), known.get(key, (band, title)))
    encoder.prepare([encoder_text(t) for known in bands.values() for _, t in known.values()])
    counts = {lang: {title: 2.0**band for band, title in bands[lang].values()} for lang in bands}
    return {lang: lexicon_of(articles, encoder) for lang, articles in counts.items()}


def lexicon_of(articles: Mapping[str, float], encoder: Encoder) -> Lexicon:
    """From titles with distinct keys, and their counts."""
    counts = np.array(list(articles.values()), np.float32)
    unknown, rank = np.full(len(counts), np.nan, np.float32), frequency_ranks(counts)
    vectors = encoder.encode([encoder_text(title) for title in articles])
    return Lexicon(list(articles), counts, rank, unknown, unknown, vectors, covering_titles(counts))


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


def _banded_titles(path: str | Path) -> Iterator[tuple[str, str, int]]:
    columns = "lang", "title", "frequency_band"
    with one_file(path).open() as stream:
        for line, (lang, title, cell) in read_rows(stream, str(path), columns):
            if not (lang and title and cell.isdecimal() and float(cell) <= MAX_BAND):
                raise InputError(
                    f"{path}, line {line}: needs a language, a title and a whole frequency_band "
                    f"from 0 to {MAX_BAND}. Correct or remove the row."
                )
            yield wiki_code(lang), title, int(cell)
