"""The model-labelled article pairs, and scoring a matcher against them."""

import csv
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

import wikiweave
from wikiweave.corpus.articles.outline import Outline
from wikiweave.corpus.articles.stored import StoredArticles
from wikiweave.corpus.articles.version import ArticleVersion
from wikiweave.sections.advice.advisor import Advisor
from wikiweave.sections.matching.evidence import TitleSimilarity
from wikiweave.workspace.folder import open_workspace

LABELS = Path(__file__).with_name("matched_sections")
LINKED_WIKIS = ("de", "en", "es", "fr", "it"), ("csb", "fur", "ltg", "tn")
CORPUS_OF_SPLIT = {"train": "slice", "test": "slice", "small": "linked", "further": "linked"}
TRAINING_SPLITS = ("train", "small")

Links = set[tuple[int, int]]
"""The places of two top sections. A link to a subsection counts for the section that holds it."""


@dataclass(frozen=True)
class MatchedPair:
    concept: str
    source: ArticleVersion
    target: ArticleVersion
    sure: Links
    possible: Links

    @property
    def versions(self) -> tuple[ArticleVersion, ArticleVersion]:
        return self.source, self.target

    def counts(self, found: Links) -> list[int]:
        """Links found, those that are sure, those at least possible, and all sure links."""
        acceptable = found & (self.sure | self.possible)
        return [len(found), len(found & self.sure), len(acceptable), len(self.sure)]


def advisor_for(split: str, data: Path, work: Path, encoder: str | None) -> Advisor:
    """On the corpus that a split's articles are in, which is built in `work` if need be."""
    corpus = CORPUS_OF_SPLIT[split]
    wikiweave.run(corpus_inputs(corpus, data), work / corpus, encoder=encoder)
    return Advisor(open_workspace(work / corpus))


def corpus_inputs(corpus: str, data: Path) -> list[Path]:
    if corpus == "slice":
        return [data / "slice"]
    large, small = LINKED_WIKIS
    inputs = [dump for lang in large for dump in data.glob(f"slice/{lang}wiki-*")]
    inputs += [dump for lang in small for dump in data.glob(f"[ld]*/{lang}wiki-*.bz2")]
    return [*inputs, data / "linked" / "concepts.tsv.gz"]


def read_pairs(split: str, articles: StoredArticles) -> Iterator[MatchedPair]:
    with (LABELS / f"{split}.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t", restval=""):
            titles = articles.titles_about(row["concept"])
            source, target = (
                articles.find(lang, [titles[lang]])[titles[lang]]
                for lang in (row["source_lang"], row["target_lang"])
            )
            sure, possible = (_links(row[kind], Outline(target)) for kind in ("sure", "possible"))
            yield MatchedPair(row["concept"], source, target, sure, possible - sure)


def scores(counts: Sequence[Sequence[int]] | np.ndarray) -> tuple[float, float, float, float]:
    """Precision, recall and F1, where a possible link is no error; and F1 where it is one."""
    found, sure, acceptable, wanted = np.sum(counts, axis=0)
    precision, recall = acceptable / max(found, 1), sure / wanted
    f1 = 2 * precision * recall / max(precision + recall, 1e-9)
    return precision, recall, f1, 2 * sure / (found + wanted)


def without(version: ArticleVersion, places: Collection[int]) -> ArticleVersion:
    kept = [place for place in range(len(version.sections)) if place not in places]
    sections, sizes = ([listed[p] for p in kept] for listed in (version.sections, version.sizes))
    return replace(version, sections=sections, sizes=sizes)


def hidden(titles: TitleSimilarity) -> TitleSimilarity:
    """As if nothing were known of the headings."""
    return replace(titles, **dict.fromkeys(vars(titles), np.full_like(titles.cosine, np.nan)))


def _links(cell: str, target: Outline) -> Links:
    top_of = {place: top for top in target.tops for place in target.subtree(top)}
    links = (map(int, link.split("-")) for link in cell.split())
    return {(source, top_of[place]) for source, place in links if place in top_of}
