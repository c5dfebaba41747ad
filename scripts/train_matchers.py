"""Train the shipped section matcher for the encoder that aligned a workspace of the slice."""

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.command import show_progress
from benchmarks.matched_pairs import Links, MatchedPair, read_pairs, without
from wikiweave.corpus.articles.version import ArticleVersion
from wikiweave.corpus.wikitext.sections import Section
from wikiweave.progress import progress
from wikiweave.sections.advice.advisor import Advisor
from wikiweave.sections.matching.appendices import roles_of
from wikiweave.sections.matching.content import PASSAGE_BYTES, Content
from wikiweave.sections.matching.evidence import Evidence
from wikiweave.sections.matching.features import section_rows
from wikiweave.sections.matching.matcher import matcher_file
from wikiweave.sections.matching.outline import Outline
from wikiweave.sections.matching.reading import Reading
from wikiweave.sections.ranking.trees import FeatureRows, Trees
from wikiweave.storage import PACKAGE
from wikiweave.workspace.folder import open_workspace

ALTERED_WEIGHT = 0.4
RECOGNISABLE_CHARACTERS = 200
Decoys = dict[str, list[Section]]
Lesson = tuple[FeatureRows, np.ndarray, np.ndarray]


def lessons(pair: MatchedPair, advisor: Advisor, decoys: Decoys, seed: int) -> Iterator[Lesson]:
    """The pair as it is, and altered into the cases that are too rare among the labels."""
    chance, read = random.Random(seed), advisor.reader.read

    def lesson(source: Reading, target: Reading, truth: np.ndarray) -> Lesson:
        return _lesson(Evidence.of(source, target, advisor.titles), truth, ALTERED_WEIGHT)

    source, target = read(pair.source), read(pair.target)
    whole = Evidence.of(source, target, advisor.titles)
    truth = _truth(whole, pair.sure) + _truth(whole, pair.possible) / 2
    yield _lesson(whole, truth, 1)
    for titles in (
        whole.titles.hidden(),
        replace(whole.titles, same_role=whole.titles.same_role * np.nan),
    ):
        yield _lesson(replace(whole, titles=titles), truth, ALTERED_WEIGHT)
    yield lesson(replace(source, content=replace(source.content, meanings=None)), target, truth)
    for shorten in (lambda version: version, _shortened):
        ours, theirs = shorten(pair.source), shorten(pair.target)
        source, target = read(ours), read(theirs)
        yield lesson(source, read(_oddly_titled(theirs, advisor, chance)), truth)
        merged, starts = _merged(source, chance)
        yield lesson(merged, target, np.maximum.reduceat(truth, starts))
        decoyed, is_own = _with_decoys(theirs, decoys, chance)
        yield lesson(source, read(shorten(decoyed)), truth * is_own)
        (ours, rows), (theirs, columns) = _partial(ours, chance), _partial(theirs, chance)
        yield lesson(read(ours), read(theirs), truth[np.ix_(rows, columns)])


def decoys_of(pairs: Sequence[MatchedPair]) -> Decoys:
    decoys: Decoys = {}
    for version in (version for pair in pairs for version in (pair.source, pair.target)):
        decoys.setdefault(version.lang, []).extend(s for s in version.sections[1:] if s.text)
    return decoys


def fit(taught: list[Lesson]) -> Trees:
    rows, truths, weights = zip(*taught, strict=True)
    return Trees.fit(FeatureRows.joined(rows), np.concatenate(truths), np.concatenate(weights))


def _lesson(evidence: Evidence, truth: np.ndarray, weight: float) -> Lesson:
    return section_rows(evidence), truth.ravel(), np.full(truth.size, weight)


def _truth(evidence: Evidence, links: Links) -> np.ndarray:
    return np.array([[(s, t) in links for t in evidence.target.tops] for s in evidence.source.tops])


def _oddly_titled(
    version: ArticleVersion, advisor: Advisor, chance: random.Random
) -> ArticleVersion:
    rare = [u.title for u in advisor.titles.usages(version.lang).values() if u.articles == 1]
    sections = list(version.sections)
    for top in Outline(version).tops:
        if len(sections[top].text) >= RECOGNISABLE_CHARACTERS and chance.random() < 0.5:
            sections[top] = replace(sections[top], heading=chance.choice(rare))
    return replace(version, sections=sections)


def _merged(reading: Reading, chance: random.Random) -> tuple[Reading, list[int]]:
    """Without subheadings, and with some sections run together, which the other article splits."""
    outline, content, sections = reading.outline, reading.content, reading.outline.version.sections
    starts = [
        row
        for row, top in enumerate(outline.tops)
        if row == 0 or roles_of(outline.lang, outline.heading(top)) or chance.random() > 0.25
    ]
    places = [0, *(outline.tops[row] for row in starts)]
    groups = [slice(*bounds) for bounds in pairwise([*places, len(sections)])]
    joined = [
        replace(sections[group.start], text="\n".join(s.text for s in sections[group]))
        for group in groups
    ]
    terms = (
        [sum(counts[group], Counter[str]()) for group in groups]
        for counts in (content.stems, content.numbers, content.concepts)
    )
    meanings = None if content.meanings is None else np.add.reduceat(content.meanings, places)
    flat = Outline(replace(outline.version, sections=joined))
    return Reading(flat, Content(*terms, meanings), reading.title_vectors[places]), starts


def _with_decoys(
    version: ArticleVersion, decoys: Decoys, chance: random.Random
) -> tuple[ArticleVersion, list[bool]]:
    """With other articles' parts in place of some sections, so that position alone is no match."""
    outline, sections, is_own = Outline(version), [version.sections[0]], []
    for top in outline.tops:
        is_own.append(chance.random() > 0.3)
        decoy = replace(chance.choice(decoys[version.lang]), level=2)
        sections += version.sections[top : outline.ends[top]] if is_own[-1] else [decoy]
    return replace(version, sections=sections), is_own


def _shortened(version: ArticleVersion) -> ArticleVersion:
    sections = [
        replace(s, text=s.text[:PASSAGE_BYTES], links=[k for k in s.links if k.end < PASSAGE_BYTES])
        for s in version.sections
    ]
    return replace(version, sections=sections)


def _partial(version: ArticleVersion, chance: random.Random) -> tuple[ArticleVersion, list[int]]:
    outline = Outline(version)
    rows = range(len(outline.tops))
    kept = sorted(chance.sample(rows, chance.randint(1, len(rows))))
    dropped = {p for row in rows if row not in kept for p in outline.family(outline.tops[row])}
    return without(version, dropped), kept


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path)
    advisor = Advisor(open_workspace(parser.parse_args().workspace))
    show_progress()
    pairs, taught = list(read_pairs("train", advisor.stored)), []
    decoys = decoys_of(pairs)
    with progress("Reading the pairs", len(pairs)) as advance:
        for seed, pair in enumerate(pairs):
            taught += lessons(pair, advisor, decoys, seed)
            advance(1)
    text = json.dumps(fit(taught).to_json(), separators=(",", ":"))
    (PACKAGE / matcher_file(advisor.reader.encoder.name)).write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
