"""The sections that an article lacks, gathered from all its other versions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import fmean, mode

from wikiweave.corpus.articles.outline import Outline
from wikiweave.languages import title_key
from wikiweave.sections.advice.concepts import ConceptToLink, UnlinkedConcepts
from wikiweave.sections.advice.gaps import (
    MIN_SUGGESTED,
    Gap,
    TakenTitles,
    best_position,
    heading_before,
)
from wikiweave.sections.advice.similar import ArticleSample, SimilarUse
from wikiweave.sections.advice.skeleton import skeleton
from wikiweave.sections.advice.subsections import SUBSECTION
from wikiweave.sections.matching.matcher import Matching
from wikiweave.sections.titles.answers import MIN_CONFIDENT, Origin, TitleUsage
from wikiweave.sections.titles.index import TitleIndex

# The weight of a title that no similar article has, against 1 for one that all have.
UNUSUAL_WEIGHT = 0.05
MIN_SAME_SECTION = 0.25
MIN_SUPPORT = 0.2
# The share of similar articles that must have a section, without other versions and with them.
MIN_SHARE_ALONE = 0.2
MIN_SHARE_WITH_VERSIONS = 0.4
SIMILAR_ONLY_WEIGHT = 0.5
EXAMPLES = 3


@dataclass(frozen=True, kw_only=True)
class RecommendedSection:
    title: str
    score: float
    """From 0 to 1. It orders the sections, and is not a probability."""
    after: str | None
    """The article's section that it follows, or ends. None means straight after the lead."""
    position: int
    """Its place from 1, once all the recommended sections are added. A subsection's parent's."""
    level: int
    """2, or 3 for a subsection of the section `after`."""
    languages: dict[str, str]
    """The versions that have it, with its title there."""
    similar: list[str]
    """A few similar articles of this wiki that have it."""
    concepts: list[ConceptToLink]
    """What other versions link there, and the article nowhere. Best first."""
    origin: Origin
    """Of the title."""


@dataclass(frozen=True, kw_only=True)
class Recommendation:
    article: str
    lang: str
    exists: bool
    sections: list[RecommendedSection]
    """Best first."""
    unnamed: dict[str, list[str]]
    """By language, the missing sections that this wiki has no title for."""
    perhaps_there: dict[str, list[str]]
    """Those left out only because the article, or a recommendation, seems to have a synonym."""
    versions: dict[str, str]
    """The other versions' titles. With none, the sections come from similar articles."""
    headings: dict[str, list[str]]
    """Those that each version has now, this one's included."""
    wikitext: str
    unreachable: list[str] = field(default_factory=list)
    """The live wikis that have a version, but failed to send it."""
    too_long: list[str] = field(default_factory=list)
    """The wikis whose version has too many headings to compare."""


@dataclass(frozen=True)
class _Topic:
    title: str
    gaps: Sequence[Gap]
    score: float

    @property
    def origin(self) -> Origin:
        """The strongest that the title has among the gaps' candidates."""
        origins = {c.origin for gap in self.gaps for c in gap.candidates if c.title == self.title}
        return "label" if "label" in origins else "rule" if "rule" in origins else "model"

    @property
    def parent(self) -> int | None:
        """The article's section that would hold it, unless some version makes it a section."""
        parents = [gap.parent for gap in self.gaps]
        return mode(parents) if parents and None not in parents else None


def recommendation_of(
    article: Outline,
    matchings: Sequence[Matching],
    gaps: Sequence[Gap],
    index: TitleIndex,
    sample: ArticleSample,
    unlinked: UnlinkedConcepts,
    top: int,
) -> Recommendation:
    top_gaps = [gap for gap in gaps if not gap.is_subsection]
    expected = article.headings or [g.candidates[0].title for g in top_gaps if g.candidates]
    version, taken = article.version, TakenTitles(article, index)
    uses = sample.similar_uses(version.title, version.sections[0].text, expected)
    untaken = [gap for gap in gaps if _probability_among(gap, taken) < MIN_CONFIDENT]
    others = [matching.evidence.source for matching in matchings]
    versions_used = sum(bool(other.tops) for other in others)
    topics = list(_topics(untaken, uses, taken, versions_used))
    # A section that is there under an odd title is not recommended under its usual one.
    for title in (title for matching in matchings for title in _matched_titles(matching, index)):
        taken.add(title)
    if version.exists or not versions_used:
        min_share = MIN_SHARE_WITH_VERSIONS if versions_used else MIN_SHARE_ALONE
        topics += _usual_topics(uses, taken, index.usages(article.lang), min_share)
    named = {gap for topic in topics for gap in topic.gaps}
    unnamed, perhaps_there = _left_out([gap for gap in top_gaps if gap not in named], taken, index)
    best = sorted(topics, key=lambda topic: -topic.score)[:top]
    sections = _placed(best, article, uses, index, unlinked)
    in_order = sorted(sections, key=lambda section: section.position)
    headings = [(s.title, s.level, s.after, s.languages) for s in in_order]
    new_title = None if version.exists else version.title
    return Recommendation(
        article=version.title,
        lang=article.lang,
        exists=version.exists,
        sections=sections,
        unnamed=unnamed,
        perhaps_there=perhaps_there,
        versions={other.lang: other.version.title for other in others},
        headings={outline.lang: outline.headings for outline in (article, *others)},
        wikitext=skeleton(new_title, headings, unnamed),
    )


def _matched_titles(matching: Matching, index: TitleIndex) -> Iterator[str]:
    """What the article's wiki would usually call the sections that are matched."""
    source, target = matching.evidence.source, matching.evidence.target
    for match in matching.matches:
        for best in index.candidates((source.lang, target.lang), source.headings[match.row], 1):
            if best.probability >= MIN_CONFIDENT and not index.role(target.lang, best.title):
                yield best.title


def _topics(
    gaps: Sequence[Gap], uses: Mapping[str, SimilarUse], taken: TakenTitles, versions: int
) -> Iterator[_Topic]:
    """The title with most support takes the gaps that it names, and so on with the rest."""

    def score(title: str, support: float) -> float:
        usual = uses.get(title_key(title), SimilarUse()).share
        return sqrt(support / versions * (UNUSUAL_WEIGHT + (1 - UNUSUAL_WEIGHT) * usual))

    votes: dict[str, dict[Gap, float]] = {}
    for gap in gaps:
        for candidate in gap.candidates:
            votes.setdefault(candidate.title, {})[gap] = candidate.probability
    votes = {title: v for title, v in votes.items() if max(v.values()) >= MIN_SUGGESTED}
    left = set(gaps)
    while votes:
        title = max(votes, key=lambda title: score(title, _support(votes[title])))
        voters = votes.pop(title)
        if title in taken or max(voters.values(), default=0) < MIN_SUGGESTED:
            continue
        keys = {title_key(title), *taken.synonyms_of(title)}
        probabilities = {gap: _probability_among(gap, keys) for gap in gaps if gap in left}
        least = min(MIN_SAME_SECTION, max(probabilities.values()))
        best = {gap.lang: gap for gap in sorted(probabilities, key=lambda gap: probabilities[gap])}
        # A version's second section is another topic, unless the title surely names it too.
        members = {
            gap: probability
            for gap, probability in probabilities.items()
            if probability >= (least if gap is best[gap.lang] else MIN_CONFIDENT)
        }
        if _support(members) < MIN_SUPPORT:
            continue
        best_first = sorted(members, key=lambda gap: -members[gap])
        yield _Topic(title, best_first, score(title, _support(members)))
        taken.add(title)
        left -= members.keys()
        for remaining in votes.values():
            for gap in members:
                remaining.pop(gap, None)


def _left_out(
    gaps: Sequence[Gap], taken: TakenTitles, index: TitleIndex
) -> tuple[dict[str, list[str]], ...]:
    """The headings that have no title, and those whose title was taken for a synonym."""
    unnamed, perhaps_there = dict[str, list[str]](), dict[str, list[str]]()
    for gap in gaps:
        if _probability_among(gap, taken) < MIN_CONFIDENT:
            unnamed.setdefault(gap.lang, []).append(gap.heading)
        elif not (taken.has_exactly(gap.candidates[0].title) or index.role(gap.lang, gap.heading)):
            perhaps_there.setdefault(gap.lang, []).append(gap.heading)
    return unnamed, perhaps_there


def _probability_among(gap: Gap, titles: TakenTitles | set[str]) -> float:
    return min(sum(c.probability for c in gap.candidates if title_key(c.title) in titles), 1)


def _support(probabilities: Mapping[Gap, float]) -> float:
    """Each version has one vote."""
    votes: dict[str, float] = {}
    for gap, probability in probabilities.items():
        votes[gap.lang] = max(votes.get(gap.lang, 0), gap.absence * probability)
    return sum(votes.values())


def _usual_topics(
    uses: Mapping[str, SimilarUse],
    taken: TakenTitles,
    known: Mapping[str, TitleUsage],
    least: float,
) -> Iterator[_Topic]:
    for key, use in sorted(uses.items(), key=lambda entry: -entry[1].share):
        # A title below the frequency floor is not `known`, and is never an answer.
        if use.share >= least and key in known and key not in taken:
            taken.add(key)
            yield _Topic(known[key].title, [], use.share * SIMILAR_ONLY_WEIGHT)


def _placed(
    topics: Sequence[_Topic],
    article: Outline,
    uses: Mapping[str, SimilarUse],
    index: TitleIndex,
    unlinked: UnlinkedConcepts,
) -> list[RecommendedSection]:
    places = {}
    for topic in (topic for topic in topics if topic.parent is None):
        usage = index.usage(article.lang, topic.title)
        # The title's usual position counts as much as all the other versions.
        depths = [gap.depth for gap in topic.gaps]
        depths += [usage.position] * max(len(depths), 1) if usage else []
        top_gaps = [gap for gap in topic.gaps if not gap.is_subsection]
        before = best_position(article, top_gaps, topic.title, index)
        places[topic.title] = before, bool(index.role(article.lang, topic.title)), fmean(depths)
    order = sorted(places, key=lambda title: places[title])

    def sections_before(topic: _Topic) -> int:
        return places[topic.title][0] if topic.parent is None else topic.parent + 1

    def added_up_to(topic: _Topic) -> int:
        """How many new sections come before it or its parent, itself included."""
        if (parent := topic.parent) is None:
            return order.index(topic.title) + 1
        return sum(before <= parent for before, *_ in places.values())

    return [
        RecommendedSection(
            title=topic.title,
            score=round(topic.score, 4),
            after=heading_before(article, sections_before(topic)),
            position=sections_before(topic) + added_up_to(topic),
            level=2 if topic.parent is None else SUBSECTION,
            languages=dict(sorted({g.lang: g.heading for g in reversed(topic.gaps)}.items())),
            similar=uses.get(title_key(topic.title), SimilarUse()).articles[:EXAMPLES],
            concepts=unlinked.under(topic.gaps),
            origin=topic.origin,
        )
        for topic in topics
    ]
