"""Matching and recommending on real articles, beside cxserver's rule and the paper's method."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.command import argument_parser, show_progress
from benchmarks.matched_pairs import (
    CORPUS_OF_SPLIT,
    Links,
    MatchedPair,
    advisor_for,
    hidden,
    read_pairs,
    scores,
    without,
)
from benchmarks.resampling import interval, resamples
from wikiweave.cli.printing import print_table
from wikiweave.corpus.articles.outline import Outline
from wikiweave.corpus.articles.version import ArticleVersion
from wikiweave.languages import title_key
from wikiweave.progress import progress
from wikiweave.sections.advice.advisor import Advisor
from wikiweave.sections.advice.comparison import comparison_of
from wikiweave.sections.matching.evidence import SectionEvidence
from wikiweave.sections.matching.matcher import Matching
from wikiweave.sections.titles.answers import trusted
from wikiweave.sections.titles.index import TitleIndex

TOP = 5
REMOVALS_PER_ARTICLE = 3
MIN_CONTENT = 200


def cxserver_rule(pair: MatchedPair, index: TitleIndex, *, every_candidate: bool) -> Links:
    """A section is present if one of its title's rows equals a target heading."""
    source, target, links = Outline(pair.source), Outline(pair.target), set()
    places = dict(zip(map(title_key, target.headings), target.tops, strict=True))
    for top, heading in zip(source.tops, source.headings, strict=True):
        found = index.candidates((source.lang, target.lang), heading)
        rows = found[:TOP] if every_candidate else trusted(found)
        keys = [title_key(row.title) for row in rows]
        links.update([(top, places[key]) for key in keys if key in places][:1])
    return links


def paired(pair: MatchedPair, advisor: Advisor) -> Matching:
    return advisor.match(*map(advisor.encoder.encode, pair.versions))


def entries_of(pair: MatchedPair, matching: Matching, index: TitleIndex) -> Iterator[list[bool]]:
    """For each entry of the comparison: is it right, and is it marked as certain?"""
    result, source, target = comparison_of(matching, {}, index), *map(Outline, pair.versions)
    for entry in result.present:
        link = source.tops[entry.source_index], target.tops[entry.target_index]
        yield [link in pair.sure | pair.possible, entry.certain]
    for gap in result.missing:
        yield [source.tops[gap.source_index] not in dict(pair.sure), gap.certain]


def there_already(pair: MatchedPair, advisor: Advisor) -> Iterator[bool]:
    """For each top recommendation that stands for a labelled section: has that a counterpart?

    It stands for those that voted for it, and for any other that would be given its title.
    """
    for own, other, links in (
        (pair.target, pair.source, pair.sure),
        (pair.source, pair.target, {link[::-1] for link in pair.sure}),
    ):
        outline, others = Outline(other), advisor.versions(own.title, own.lang).others
        named = advisor.titles.lookup((other.lang, own.lang), outline.headings, 1)
        for section in advisor.recommend_for(own, others, top=TOP).sections:
            places = [
                top
                for top, found in zip(outline.tops, named, strict=True)
                if found.title == section.languages.get(other.lang)
                or (found.confident and found.candidates[0].title == section.title)
            ]
            if places:
                yield any(place in dict(links) for place in places)


def links_of(matching: Matching) -> Links:
    source, target = matching.evidence.source.tops, matching.evidence.target.tops
    return {(source[match.row], target[match.column]) for match in matching.matches}


def by_content_alone(
    pair: MatchedPair, evidence: SectionEvidence, advisor: Advisor
) -> Iterator[list[int]]:
    """For each section with a counterpart: is the best guess right, and do both have text?"""
    untitled = replace(evidence, titles=hidden(evidence.titles))
    probabilities = Matching.of(untitled, advisor.encoder.encoder.name).probabilities
    source, target = evidence.source, evidence.target
    for top, row in zip(source.tops, probabilities, strict=True):
        if answers := [other for own, other in pair.sure if own == top]:
            is_right = (top, target.tops[row.argmax()]) in pair.sure | pair.possible
            has_text = _has_text(source, top) and any(_has_text(target, a) for a in answers)
            yield [is_right, is_right and row.max() >= 0.5, has_text]


def template_method(own: Outline, others: Sequence[ArticleVersion], index: TitleIndex) -> list[str]:
    """The section paper's recommender, on our title table. Its slots are ranked by their sums."""

    def slots_of(version: ArticleVersion) -> list[dict[str, float]]:
        found = (
            index.candidates((version.lang, own.lang), s.heading, 5) for s in version.sections[1:]
        )
        return [{title_key(c.title): c.probability for c in candidates} for candidates in found]

    *rest, template = map(slots_of, sorted(others, key=lambda v: (len(v.sections), v.lang)))
    for slots in rest:
        products = np.array(
            [[sum(p * s.get(k, 0) for k, p in t.items()) for s in slots] for t in template]
        )
        while products.size and products.max() > 0:
            row, column = np.unravel_index(products.argmax(), products.shape)
            template[row] = {k: p + slots[column].get(k, 0) for k, p in template[row].items()}
            products[row], products[:, column] = 0, 0
    there = {title_key(section.heading) for section in own.version.sections}
    ranked = (sorted(slot.items(), key=lambda entry: -entry[1]) for slot in template if slot)
    best = [slot[0] for slot in ranked if there.isdisjoint(key for key, _ in slot[:3])]
    return list(dict.fromkeys(key for key, _ in sorted(best, key=lambda entry: -entry[1])))


def removals(pair: MatchedPair, advisor: Advisor) -> Iterator[list[bool]]:
    """Does each method name a section that was taken out? Last, whether that section had text."""
    for version in pair.versions:
        own, others, _ = advisor.versions(version.title, version.lang)
        whole = Outline(own)
        for top in random.Random(own.title).sample(whole.tops, REMOVALS_PER_ARTICLE):
            cut = Outline(without(own, whole.subtree(top)))
            there = {title_key(section.heading) for section in cut.version.sections}
            ours = advisor.recommend_for(cut.version, others, top=TOP).sections
            methods = (
                [title_key(section.title) for section in ours],
                template_method(cut, others, advisor.titles),
                [key for key in advisor.titles.usages(own.lang) if key not in there],
            )
            found = [title_key(whole.heading(top)) in titles[:TOP] for titles in methods]
            yield [*found, _has_text(whole, top)]


def print_matching(pairs: Sequence[MatchedPair], advisor: Advisor) -> None:
    counts, untitled, entries = {}, [], []
    with progress("Matching", len(pairs)) as advance:
        for pair in pairs:
            matching = paired(pair, advisor)
            found = {
                "wikiweave": links_of(matching),
                "cxserver's rule": cxserver_rule(pair, advisor.titles, every_candidate=False),
                "the same, on the top 5": cxserver_rule(pair, advisor.titles, every_candidate=True),
            }
            for name, links in found.items():
                counts.setdefault(name, []).append(pair.counts(links))
            untitled += by_content_alone(pair, matching.evidence, advisor)
            entries += entries_of(pair, matching, advisor.titles)
            advance(1)
    rows = []
    for name, counted in counts.items():
        precision, recall, f1, strict = scores(counted)
        resampled = [scores(np.array(counted)[drawn])[2] for drawn in resamples(len(pairs))]
        rows.append((name, precision, recall, f1, interval(resampled), strict))
    print(f"{len(pairs)} article pairs, {sum(len(pair.sure) for pair in pairs)} sure links")
    print_table(
        ("matcher", "precision", "recall", "F1", "95% interval", "F1, sure links only"), rows
    )
    is_right, is_certain = np.transpose(entries)
    print(f"\n{len(entries)} entries of `compare`")
    print_table(
        ("entries", "share", "right"),
        [
            (name, float(chosen.mean()), float(is_right[chosen].mean()))
            for name, chosen in (("certain", is_certain), ("not certain", ~is_certain))
        ],
    )
    every = np.array(untitled, float)
    print("\nWith the target's headings hidden")
    print_table(
        ("sections", "number", "best guess right", "and reported present"),
        [
            (name, len(part), *map(float, part[:, :2].mean(axis=0)))
            for name, part in (("all", every), ("with text", every[every[:, 2] > 0]))
        ],
    )


def print_recommending(pairs: Sequence[MatchedPair], advisor: Advisor) -> None:
    by_pair, are_there = [], []
    with progress("Recommending", len(pairs)) as advance:
        for pair in pairs:
            by_pair.append(list(removals(pair, advisor)))
            are_there += there_already(pair, advisor)
            advance(1)
    print(f"\nOf {len(are_there)} labelled recommendations, {sum(are_there)} are there already")
    found = np.array(by_pair, float)
    with_text = found[found[..., -1] > 0]
    resampled = np.array([found[drawn].mean(axis=(0, 1)) for drawn in resamples(len(pairs))])
    print(f"\n{found[..., 0].size} removed sections, {len(with_text)} of them with text")
    print_table(
        ("recommender", "recall@5", "95% interval", "our lead", "sections with text"),
        [
            (
                *(name, float(found[..., n].mean()), interval(resampled[:, n])),
                interval(resampled[:, 0] - resampled[:, n]) if n else "",
                float(with_text[:, n].mean()),
            )
            for n, name in enumerate(("wikiweave", "the paper's template", "most frequent titles"))
        ],
    )


def _has_text(outline: Outline, top: int) -> bool:
    return sum(len(outline.version.sections[p].text) for p in outline.subtree(top)) >= MIN_CONTENT


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--work", type=Path, default=Path("build/section-matching"))
    parser.add_argument("--encoder", help="by default LaBSE")
    parser.add_argument("--split", choices=CORPUS_OF_SPLIT, default="further")
    parser.add_argument("--only", choices=["matching", "recommending"])
    arguments = parser.parse_args()
    show_progress()
    advisor = advisor_for(arguments.split, arguments.data, arguments.work, arguments.encoder)
    pairs = list(read_pairs(arguments.split, advisor.stored))
    if arguments.only != "recommending":
        print_matching(pairs, advisor)
    if arguments.only != "matching":
        print_recommending(pairs, advisor)


if __name__ == "__main__":
    main()
