"""Train the shipped section matcher for the encoder that aligned a workspace of the slice."""

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.command import show_progress
from benchmarks.matched_pairs import Links, MatchedPair, read_pairs, without
from wikiweave.corpus.articles.version import Version
from wikiweave.progress import progress
from wikiweave.sections.advice.advisor import Advisor
from wikiweave.sections.matching.content import PASSAGE_BYTES, Content
from wikiweave.sections.matching.evidence import Evidence
from wikiweave.sections.matching.features import section_rows
from wikiweave.sections.matching.matcher import matcher_file
from wikiweave.sections.matching.outline import Outline
from wikiweave.sections.matching.reading import Reading
from wikiweave.sections.ranking.trees import FeatureRows, Trees
from wikiweave.workspace.folder import open_workspace
from wikiweave.workspace.recipe import PACKAGE

ALTERED_WEIGHT = 0.4
RECOGNISABLE_CHARACTERS = 200
Lesson = tuple[FeatureRows, np.ndarray, np.ndarray]


def lessons(pair: MatchedPair, advisor: Advisor, seed: int) -> Iterator[Lesson]:
    """The pair as it is, and as it might be: with less evidence, odd titles or fewer sections."""
    chance, source, target = random.Random(seed), pair.source, pair.target

    def evidence(source: Version, target: Version, passages: bool = True) -> Evidence:
        readings = (advisor.reader.read(version, passages=passages) for version in (source, target))
        return Evidence.of(*readings, advisor.titles)

    whole = evidence(source, target)
    truth = _truth(whole, pair.sure) + _truth(whole, pair.possible) / 2
    yield _lesson(whole, truth, 1)
    for altered in (
        evidence(source, target, passages=False),
        replace(whole, titles=replace(whole.titles, same_role=whole.titles.same_role * np.nan)),
        replace(whole, titles=whole.titles.hidden()),
        evidence(source, _oddly_titled(target, advisor, chance)),
        evidence(_shortened(source), _shortened(target)),
        Evidence.of(
            _flattened(advisor.reader.read(source)), advisor.reader.read(target), advisor.titles
        ),
    ):
        yield _lesson(altered, truth, ALTERED_WEIGHT)
    for shorten in (lambda version: version, _shortened):
        (ours, rows), (theirs, columns) = (_partial(shorten(v), chance) for v in (source, target))
        yield _lesson(evidence(ours, theirs), truth[np.ix_(rows, columns)], ALTERED_WEIGHT)


def fit(taught: list[Lesson]) -> Trees:
    rows, truths, weights = zip(*taught, strict=True)
    return Trees.fit(FeatureRows.joined(rows), np.concatenate(truths), np.concatenate(weights))


def _lesson(evidence: Evidence, truth: np.ndarray, weight: float) -> Lesson:
    return section_rows(evidence), truth.ravel(), np.full(truth.size, weight)


def _truth(evidence: Evidence, links: Links) -> np.ndarray:
    return np.array([[(s, t) in links for t in evidence.target.tops] for s in evidence.source.tops])


def _oddly_titled(version: Version, advisor: Advisor, chance: random.Random) -> Version:
    rare = [u.title for u in advisor.titles.usages(version.lang).values() if u.articles == 1]
    sections = list(version.sections)
    for top in Outline(version).tops:
        if len(sections[top].text) >= RECOGNISABLE_CHARACTERS and chance.random() < 0.5:
            sections[top] = replace(sections[top], heading=chance.choice(rare))
    return replace(version, sections=sections)


def _flattened(reading: Reading) -> Reading:
    """Without its subheadings, a section is more often split in the other article."""
    outline, content = reading.outline, reading.content
    places, sections = [0, *outline.tops], outline.version.sections
    families = list(map(outline.family, places))
    joined = [
        replace(sections[family[0]], text="\n".join(sections[part].text for part in family))
        for family in families
    ]
    terms = (
        [sum((counts[part] for part in family), Counter[str]()) for family in families]
        for counts in (content.stems, content.numbers, content.concepts)
    )
    meanings = None if content.meanings is None else outline.contains[places] @ content.meanings
    flat = Outline(replace(outline.version, sections=joined))
    return Reading(flat, Content(*terms, meanings), reading.title_vectors[places])


def _shortened(version: Version) -> Version:
    sections = [
        replace(s, text=s.text[:PASSAGE_BYTES], links=[k for k in s.links if k.end < PASSAGE_BYTES])
        for s in version.sections
    ]
    return replace(version, sections=sections)


def _partial(version: Version, chance: random.Random) -> tuple[Version, list[int]]:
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
    with progress("Reading the pairs", len(pairs)) as advance:
        for seed, pair in enumerate(pairs):
            taught += lessons(pair, advisor, seed)
            advance(1)
    text = json.dumps(fit(taught).to_json(), separators=(",", ":"))
    (PACKAGE / matcher_file(advisor.reader.encoder.name)).write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
