"""Wikis known only by lists of titles, such as the section paper's published lexicon."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa

from wikiweave.corpus.files import one_file
from wikiweave.errors import InputError
from wikiweave.languages import title_key, wiki_code
from wikiweave.sections.evidence.dictionaries import dictionary_from_names
from wikiweave.sections.evidence.names import joined_names, title_name_pairs
from wikiweave.sections.evidence.terms import term_matrix
from wikiweave.sections.evidence.trust import encoder_trust
from wikiweave.sections.ranking.clues import NO_NAMES, PairClues
from wikiweave.sections.ranking.lexicon import (
    Lexicon,
    covering_titles,
    encoder_text,
    frequency_ranks,
)
from wikiweave.sections.ranking.wikis import Wikis, listed_wikis
from wikiweave.sections.roles import roles_from_titles
from wikiweave.tabular import read_rows
from wikiweave.vectors.encoders import Encoder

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
    roles, is_source = roles_from_titles(list(articles), counts, encoder), covering_titles(counts)
    return Lexicon(list(articles), counts, rank, unknown, unknown, vectors, is_source, {}, roles)


def with_new_wiki(wikis: Wikis, lang: str, titles: Iterable[str], encoder: Encoder) -> Wikis:
    """With a wiki of which only these titles are known, in place of any with its code."""
    lexicons = {code: wikis.lexicon(code) for code in wikis.sizes}
    distinct = {title_key(title): title for title in titles}.values()
    new = listed_wikis(lexicons | {lang: lexicon_of(dict.fromkeys(distinct, 1), encoder)})
    return replace(new, affinity=lambda *pair: (new if lang in pair else wikis).affinity(*pair))


def clues_from_names(
    names: Mapping[str, pa.Table], lexicons: Mapping[str, Lexicon], encoder: Encoder
) -> Callable[[str, str], PairClues]:
    """For wikis whose concepts' names are known, in the form of the `concept_names` table."""

    @cache
    def clues(source: str, target: str) -> PairClues:
        if not {source, target} <= names.keys():
            return PairClues()
        if source > target:
            return clues(target, source).reversed()
        joined = joined_names(names[source], names[target])
        keys = (pa.array(lexicons[lang].keys, pa.string()) for lang in (source, target))
        pairs = title_name_pairs(joined, *keys)
        probes = pairs.filter(pairs["is_probe"]).to_pylist()
        return PairClues(
            names=pairs.drop_columns("is_probe").rename_columns(NO_NAMES.names),
            dictionary=dictionary_from_names(*(term_matrix(joined[f"terms_{s}"]) for s in "ab")),
            trust=encoder_trust([(probe["key_a"], probe["key_b"]) for probe in probes], encoder),
        )

    return clues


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
