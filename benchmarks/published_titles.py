"""The section paper's published data, in the shapes that ranking works on."""

import csv
import gzip
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.languages import title_key
from wikiweave.sections.alignment.default_method import DefaultMethod
from wikiweave.sections.evaluation.held_out import TRAINED_LANGUAGES, Rankings, rankings_from
from wikiweave.sections.evaluation.lexicons import clues_from_names, read_lexicons
from wikiweave.sections.evidence.names import TITLE, name_rows
from wikiweave.sections.labels.files import Answers, Label, answers_of, read_label_file
from wikiweave.sections.ranking.clues import PairClues
from wikiweave.sections.ranking.cooccurrence import Cooccurrence
from wikiweave.sections.ranking.feature_rows import Features
from wikiweave.sections.ranking.lexicon import Lexicon, frequency_ranks
from wikiweave.sections.ranking.ranker import Ranker
from wikiweave.sections.ranking.training import (
    LabelledWikis,
    train_ranker,
    with_learned_rules,
)
from wikiweave.sections.ranking.wikis import Wikis, listed_wikis
from wikiweave.sections.settings import LOCAL
from wikiweave.vectors.encoders import Encoder
from wikiweave.workspace.pairs import Pair

PAIR_COUNTS = "full_wikipedia_counts.tsv.gz"


@dataclass(frozen=True)
class Published:
    folder: Path

    def rows(self, name: str) -> list[dict[str, str]]:
        opener = gzip.open if name.endswith(".gz") else open
        with opener(self.folder / name, "rt", encoding="utf-8", newline="") as lines:
            return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))

    @cached_property
    def answers(self) -> Answers:
        return answers_of(read_label_file(self.folder / "editor_labels.tsv"))

    @cached_property
    def queries(self) -> list[Label]:
        """All of them, with no target title."""
        rows = self.rows("queries.tsv")
        return [Label(r["source_lang"], r["source_title"], r["target_lang"], "") for r in rows]

    def scored(self, flag: str) -> list[tuple[Pair, str]]:
        """A query whose answer was lost is among them, and counts as a miss."""
        return [
            (query.pair, title_key(query.source_title))
            for query, row in zip(self.queries, self.rows("queries.tsv"), strict=True)
            if row[flag] == row["answers_given"] == "1"
        ]

    def lexicons(self, encoder: Encoder, *, ranks: bool = True) -> dict[str, Lexicon]:
        """With `ranks`, the titles that editors were asked about have their exact ranks."""
        lexicons = read_lexicons(self.folder / "lexicon.tsv.gz", encoder)
        exact: dict[str, dict[str, int]] = {}
        for row in self.rows("source_title_ranks.tsv") if ranks else ():
            of_lang, key = exact.setdefault(row["lang"], {}), title_key(row["title"])
            rank = max(int(row["frequency_rank"]), 1)
            of_lang[key] = min(rank, of_lang.get(key, rank))
        return lexicons | {lang: _with_ranks(lexicons[lang], exact[lang]) for lang in exact}

    def clues(
        self, lexicons: Mapping[str, Lexicon], encoder: Encoder
    ) -> Callable[[str, str], PairClues]:
        """What the concept table says of these wikis' titles."""
        return clues_from_names(self._names, lexicons, encoder)

    @cached_property
    def _names(self) -> dict[str, pa.Table]:
        rows = pa.Table.from_pylist(self.rows("../linked/concepts.tsv.gz"))
        own = {
            lang: rows.filter(pc.field("lang") == lang).combine_chunks()
            for lang in TRAINED_LANGUAGES
        }
        return {
            lang: pa.table(name_rows(table["concept"].chunk(0), table["title"].chunk(0), TITLE))
            for lang, table in own.items()
        }

    def pair_counts(self, lexicons: Mapping[str, Lexicon]) -> dict[Pair, Cooccurrence]:
        """The file has no totals, so a title's largest count stands in for its total."""
        counts: dict[Pair, dict[tuple[int, int], int]] = {}
        for row in self.rows(PAIR_COUNTS):
            pair = row["source_lang"], row["target_lang"]
            s = lexicons[pair[0]].index[title_key(row["source_title"])]
            t = lexicons[pair[1]].index[title_key(row["target_title"])]
            of_pair = counts.setdefault(pair, {})
            of_pair[s, t] = max(int(row["cooccurrence_count"]), of_pair.get((s, t), 0))
        return {pair: _cooccurrence(of_pair) for pair, of_pair in counts.items()}


class Study:
    """One setting, with a model for each language that never saw a label involving it."""

    def __init__(
        self,
        published: Published,
        encoder: Encoder,
        lexicons: Mapping[str, Lexicon],
        counts: Mapping[Pair, Cooccurrence] | None = None,
        features: Features = DefaultMethod.features,
    ) -> None:
        self.features = features
        self.published, self.encoder, self.lexicons = published, encoder, lexicons
        self.languages = sorted(lexicons)
        self._wikis = listed_wikis(lexicons, counts, published.clues(lexicons, encoder))
        self.labelled = self._labelled(published.queries, published.answers)
        self.rankers: dict[str, Ranker] = {
            lang: train_ranker([self.labelled], without=lang) for lang in self.languages
        }

    def rankings(self, inference: str = LOCAL, asked: Sequence[Label] = ()) -> Rankings:
        """For the published queries, or for others, which teach nothing."""
        queries = answers_of(asked or self.published.queries)
        labelled = self._labelled(asked, {}) if asked else self.labelled
        rankings: Rankings = {}
        for lang in sorted({source for source, _ in queries}):
            ranker = with_learned_rules(
                self.rankers[lang], [self.labelled], inference, without=lang
            )
            rankings |= rankings_from(lang, labelled, ranker, inference, queries)
        return rankings

    def _labelled(self, asked: Sequence[Label], answers: Answers) -> LabelledWikis:
        wikis = with_asked_titles(self._wikis, asked, self.encoder)
        return LabelledWikis(wikis, self.features, list(product(wikis.sizes, wikis.sizes)), answers)


def _with_ranks(lexicon: Lexicon, exact: Mapping[str, int]) -> Lexicon:
    rank = np.array([exact.get(key, np.nan) for key in lexicon.keys], np.float32)
    unranked = np.isnan(rank)
    rank[unranked] = max(exact.values()) + frequency_ranks(lexicon.articles[unranked])
    return replace(lexicon, rank=rank, is_source=~unranked)


def _cooccurrence(counts: Mapping[tuple[int, int], int]) -> Cooccurrence:
    source, target = np.array(list(counts), np.int64).T
    columns = {"articles": np.array(list(counts.values()), np.float32)}
    for side, rows in (("source", source), ("target", target)):
        largest = np.zeros(rows.max() + 1, np.float32)
        np.maximum.at(largest, rows, columns["articles"])
        columns[f"{side}_articles"] = largest[rows]
    return Cooccurrence.of(source, target, columns)


def with_asked_titles(wikis: Wikis, labels: Sequence[Label], encoder: Encoder) -> Wikis:
    """Also with the labels' source titles that the wikis lack."""
    for lang in sorted({label.source_lang for label in labels} & wikis.sizes.keys()):
        asked = {title_key(a.source_title): a.source_title for a in labels if a.source_lang == lang}
        if unseen := [t for key, t in asked.items() if key not in wikis.lexicon(lang).index]:
            wikis = wikis.with_unseen(lang, unseen, encoder)
    return wikis
