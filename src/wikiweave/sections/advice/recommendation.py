"""The sections that an article lacks, gathered from all its other versions."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

from wikiweave.languages import title_key
from wikiweave.sections.advice.concepts import ConceptToLink, UnlinkedConcepts
from wikiweave.sections.advice.gaps import MIN_ABSENCE, Gap, best_position, heading_before
from wikiweave.sections.advice.similar import SimilarUse
from wikiweave.sections.advice.skeleton import skeleton
from wikiweave.sections.advice.subsections import SUBSECTION
from wikiweave.sections.advice.topic_features import ArticleGaps
from wikiweave.sections.advice.topics import Topic, topics_of
from wikiweave.sections.titles.answers import MIN_CONFIDENT, Origin

TOP_FOR_AN_EXISTING_ARTICLE = 10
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
    is_read: bool
    """False if it does not exist, or if the workspace lacks it. `sections` is then an outline."""
    sections: list[RecommendedSection]
    """Best first."""
    more: int
    """How many further sections `top` left out."""
    unnamed: dict[str, list[str]]
    """By language, the missing sections that this wiki has no title for."""
    perhaps_there: dict[str, list[str]]
    """Those left out because the article, or a recommendation, seems to cover them."""
    versions: dict[str, str]
    """The other versions' titles. With none, the sections come from similar articles."""
    headings: dict[str, list[str]]
    """Those that each version has now, this one's included."""
    wikitext: str
    unreachable: list[str] = field(default_factory=list)
    """The live wikis that have a version, but failed to send it."""
    too_long: list[str] = field(default_factory=list)
    """The wikis whose version has too many headings to compare."""


def recommendation_of(
    gaps: ArticleGaps, unlinked: UnlinkedConcepts, top: int | None
) -> Recommendation:
    article, topics = gaps.article.outline, topics_of(gaps)
    version, others = article.version, [matching.evidence.source for matching in gaps.matchings]
    named = {gap for topic in topics for gap in topic.gaps}
    unnamed, perhaps_there = _left_out([gap for gap in gaps.gaps if gap not in named], gaps)
    best = topics[: top or (TOP_FOR_AN_EXISTING_ARTICLE if version.is_read else None)]
    sections = _placed(best, gaps, unlinked)
    in_order = sorted(sections, key=lambda section: section.position)
    headings = [(s.title, s.level, s.after, s.languages) for s in in_order]
    return Recommendation(
        article=version.title,
        lang=article.lang,
        exists=version.exists,
        is_read=version.is_read,
        sections=sections,
        more=len(topics) - len(best),
        unnamed=unnamed,
        perhaps_there=perhaps_there,
        versions={other.lang: other.version.title for other in others},
        headings={outline.lang: outline.headings for outline in (article, *others)},
        wikitext=skeleton(None if version.is_read else version.title, headings, unnamed),
    )


def _left_out(left: Sequence[Gap], gaps: ArticleGaps) -> tuple[dict[str, list[str]], ...]:
    """The headings that have no title, and those that the article may well have."""
    unnamed, perhaps_there, taken = dict[str, list[str]](), dict[str, list[str]](), gaps.taken
    for gap in (gap for gap in left if not gap.is_subsection):
        if gap.probability_of(taken) < MIN_CONFIDENT:
            kind = unnamed if gap.absence >= MIN_ABSENCE else perhaps_there
            kind.setdefault(gap.lang, []).append(gap.heading)
        elif not (
            taken.has_exactly(gap.candidates[0].title) or gaps.index.role(gap.lang, gap.heading)
        ):
            perhaps_there.setdefault(gap.lang, []).append(gap.heading)
    return unnamed, perhaps_there


def _placed(
    topics: Sequence[Topic], gaps: ArticleGaps, unlinked: UnlinkedConcepts
) -> list[RecommendedSection]:
    article, index, uses = gaps.article.outline, gaps.index, gaps.uses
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

    def sections_before(topic: Topic) -> int:
        return places[topic.title][0] if topic.parent is None else topic.parent + 1

    def added_up_to(topic: Topic) -> int:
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
