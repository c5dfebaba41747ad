"""Train the bundled section matcher for one encoder."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from benchmarks.matched_pairs import Links, MatchedPair, hidden, without
from scripts.labelled_articles import TrainingSplit, training_splits
from wikiweave.corpus.articles.outline import Outline
from wikiweave.corpus.articles.version import ArticleVersion
from wikiweave.corpus.wikitext.sections import Section
from wikiweave.progress import progress
from wikiweave.sections.advice.advisor import Advisor
from wikiweave.sections.matching.encoding import EncodedArticle
from wikiweave.sections.matching.evidence import SectionEvidence
from wikiweave.sections.matching.features import FEATURES, section_rows
from wikiweave.sections.matching.matcher import STARTING_LOG_ODDS, matcher_file
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.trees.model import Trees
from wikiweave.trees.training import TrainingRows, train_trees

ALTERED_WEIGHT = 0.2
RECOGNISABLE_CHARACTERS = 200
SHORTENED_CHARACTERS = 240
TREES = 350
Decoys = dict[str, list[Section]]
Examples = tuple[np.ndarray, np.ndarray, np.ndarray]


def examples_of(
    pair: MatchedPair, advisor: Advisor, decoys: Decoys, seed: int
) -> Iterator[Examples]:
    """The pair as it is, and altered into the cases that are too rare among the labels."""
    rng, read = random.Random(seed), advisor.encoder.encode

    def examples(source: EncodedArticle, target: EncodedArticle, truth: np.ndarray) -> Examples:
        return _examples(SectionEvidence.of(source, target, advisor.titles), truth, ALTERED_WEIGHT)

    source, target = read(pair.source), read(pair.target)
    whole = SectionEvidence.of(source, target, advisor.titles)
    truth = _truth(whole, pair.sure) + _truth(whole, pair.possible) / 2
    yield _examples(whole, truth, 1)
    for titles in (
        hidden(whole.titles),
        replace(whole.titles, same_role=whole.titles.same_role * np.nan),
    ):
        yield _examples(replace(whole, titles=titles), truth, ALTERED_WEIGHT)
    ours, theirs = pair.source, pair.target
    if is_short := seed % 2:
        ours, theirs = _shortened(ours), _shortened(theirs)
        source, target = read(ours), read(theirs)
    yield examples(source, read(_oddly_titled(theirs, advisor, rng)), truth)
    merged, starts = _merged(ours, advisor.titles, rng)
    yield examples(read(merged), target, np.maximum.reduceat(truth, starts))
    decoyed, is_own = _with_decoys(theirs, decoys, rng)
    yield examples(source, read(_shortened(decoyed) if is_short else decoyed), truth * is_own)
    (ours, rows), (theirs, columns) = _partial(ours, rng), _partial(theirs, rng)
    yield examples(read(ours), read(theirs), truth[np.ix_(rows, columns)])


def decoys_of(pairs: Sequence[MatchedPair]) -> Decoys:
    decoys: Decoys = {}
    for version in (version for pair in pairs for version in pair.versions):
        decoys.setdefault(version.lang, []).extend(s for s in version.sections[1:] if s.text)
    return decoys


def fit(found: list[Examples]) -> Trees:
    rows, truths, weights = map(np.concatenate, zip(*found, strict=True))
    start = np.full(len(rows), STARTING_LOG_ODDS)
    data = TrainingRows(features=FEATURES, rows=rows, is_right=truths, weights=weights, start=start)
    return train_trees(data, TREES, eta=0.045, max_depth=5, max_bin=64, colsample_bytree=0.25)


def _examples(evidence: SectionEvidence, truth: np.ndarray, weight: float) -> Examples:
    return section_rows(evidence), truth.ravel(), np.full(truth.size, weight)


def _truth(evidence: SectionEvidence, links: Links) -> np.ndarray:
    return np.array([[(s, t) in links for t in evidence.target.tops] for s in evidence.source.tops])


def _oddly_titled(version: ArticleVersion, advisor: Advisor, rng: random.Random) -> ArticleVersion:
    rare = [u.title for u in advisor.titles.usages(version.lang).values() if u.articles == 1]
    sections = list(version.sections)
    for top in Outline(version).tops:
        if len(sections[top].text) >= RECOGNISABLE_CHARACTERS and rng.random() < 0.5:
            sections[top] = replace(sections[top], heading=rng.choice(rare))
    return replace(version, sections=sections)


def _merged(
    version: ArticleVersion, index: TitleIndex, rng: random.Random
) -> tuple[ArticleVersion, list[int]]:
    """Without subheadings, and with some sections run together, which the other article splits."""
    outline, sections = Outline(version), version.sections
    starts = [
        row
        for row, top in enumerate(outline.tops)
        if row == 0 or index.role(outline.lang, outline.heading(top)) or rng.random() > 0.25
    ]
    places = [0, *(outline.tops[row] for row in starts)]
    joined = [
        replace(
            sections[start],
            text="\n".join(section.text for section in sections[start:end]),
            links=[link for section in sections[start:end] for link in section.links],
        )
        for start, end in pairwise([*places, len(sections)])
    ]
    return replace(version, sections=joined), starts


def _with_decoys(
    version: ArticleVersion, decoys: Decoys, rng: random.Random
) -> tuple[ArticleVersion, list[bool]]:
    """With other articles' parts in place of some sections, so that position alone is no match."""
    outline, sections, is_own = Outline(version), [version.sections[0]], []
    for top in outline.tops:
        is_own.append(rng.random() > 0.3)
        decoy = replace(rng.choice(decoys[version.lang]), level=2)
        sections += version.sections[top : outline.ends[top]] if is_own[-1] else [decoy]
    return replace(version, sections=sections), is_own


def _shortened(version: ArticleVersion) -> ArticleVersion:
    end = SHORTENED_CHARACTERS
    sections = [
        replace(s, text=s.text[:end], links=[link for link in s.links if link.end < end])
        for s in version.sections
    ]
    return replace(version, sections=sections)


def _partial(version: ArticleVersion, rng: random.Random) -> tuple[ArticleVersion, list[int]]:
    outline = Outline(version)
    rows = range(len(outline.tops))
    kept = sorted(rng.sample(rows, rng.randint(1, len(rows))))
    dropped = {p for row in rows if row not in kept for p in outline.subtree(outline.tops[row])}
    return without(version, dropped), kept


def examples_by_pair(splits: Sequence[TrainingSplit]) -> Iterator[list[Examples]]:
    with progress("Reading the pairs", sum(len(split.pairs) for split in splits)) as advance:
        for split in splits:
            decoys = decoys_of(split.pairs)
            for seed, pair in enumerate(split.pairs):
                yield list(examples_of(pair, split.advisor, decoys, seed))
                advance(1)


def main() -> None:
    _, splits = training_splits(__doc__)
    found = [examples for of_pair in examples_by_pair(splits) for examples in of_pair]
    fit(found).save(matcher_file(splits[0].advisor.encoder.encoder.name))


if __name__ == "__main__":
    main()
