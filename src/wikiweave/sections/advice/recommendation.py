"""The sections that an article lacks, gathered from all its other versions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from wikiweave.languages import title_key
from wikiweave.sections.advice.concepts import ConceptToLink, UnlinkedConcepts
from wikiweave.sections.advice.gaps import (
    NAMED_FROM,
    Gap,
    Pairing,
    TakenTitles,
    best_position,
    heading_before,
)
from wikiweave.sections.advice.similar import Exemplars, Habit
from wikiweave.sections.advice.skeleton import skeleton
from wikiweave.sections.matching.appendices import roles_of
from wikiweave.sections.matching.outline import Outline
from wikiweave.sections.results import CONFIDENT_FROM
from wikiweave.sections.title_table import TitleTable

# What a title is worth that no similar article has, against 1 for one that all have.
UNUSUAL_WORTH = 0.05
SAME_SECTION_FROM = 0.25
LEAST_SUPPORT = 0.2
# The share of similar articles that must have a section, without other versions and with them.
USUAL_FROM = 0.2
CUSTOMARY_FROM = 0.4
HABIT_WORTH = 0.5
EXAMPLES = 3


@dataclass(frozen=True, kw_only=True)
class RecommendedSection:
    title: str
    score: float
    """From 0 to 1. It orders the sections, and is no probability."""
    after: str | None
    """The article's section that it follows. None means straight after the lead."""
    position: int
    """Its place from 1, once all the recommended sections are added."""
    languages: dict[str, str]
    """The versions that have it, with its title there."""
    similar: list[str]
    """A few similar articles of this wiki that have it."""
    concepts: list[ConceptToLink]
    """What other versions link there, and the article nowhere. Best first."""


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


@dataclass(frozen=True)
class _Topic:
    title: str
    gaps: Sequence[Gap]
    score: float


def recommendation_of(
    article: Outline,
    pairings: Sequence[Pairing],
    table: TitleTable,
    exemplars: Exemplars,
    unlinked: UnlinkedConcepts,
    top: int,
) -> Recommendation:
    gaps = [gap for pairing in pairings for gap in pairing.gaps(table)]
    expected = article.headings or [g.candidates[0].title for g in gaps if g.candidates]
    version, taken = article.version, TakenTitles(article, table)
    habits = exemplars.habits(version.title, version.sections[0].text, expected)
    untaken = [gap for gap in gaps if _chance_among(gap, taken) < CONFIDENT_FROM]
    others = [pairing.evidence.source for pairing in pairings]
    drawn_on = sum(bool(other.tops) for other in others)
    topics = list(_topics(untaken, habits, taken, drawn_on))
    # A section that is there under an odd title is not recommended under its usual one.
    for title in (title for pairing in pairings for title in pairing.usual_titles(table)):
        taken.add(title)
    if version.exists or not drawn_on:
        least_share = CUSTOMARY_FROM if drawn_on else USUAL_FROM
        topics += _usual_topics(article.lang, habits, taken, table, least_share)
    named = {gap for topic in topics for gap in topic.gaps}
    unnamed, perhaps_there = _left_out([gap for gap in gaps if gap not in named], taken)
    best = sorted(topics, key=lambda topic: -topic.score)[:top]
    sections = _placed(best, article, habits, table, unlinked)
    in_order = sorted(sections, key=lambda section: section.position)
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
        wikitext=skeleton(new_title, [(s.title, s.after, s.languages) for s in in_order], unnamed),
    )


def _topics(
    gaps: Sequence[Gap], habits: Mapping[str, Habit], taken: TakenTitles, versions: int
) -> Iterator[_Topic]:
    """The title with most support takes the gaps that it names, and so on with the rest."""

    def worth(title: str, support: float) -> float:
        usual = habits.get(title_key(title), Habit()).share
        return float((support / versions * (UNUSUAL_WORTH + (1 - UNUSUAL_WORTH) * usual)) ** 0.5)

    votes: dict[str, dict[Gap, float]] = {}
    for gap in gaps:
        for candidate in gap.candidates:
            votes.setdefault(candidate.title, {})[gap] = candidate.probability
    votes = {title: v for title, v in votes.items() if max(v.values()) >= NAMED_FROM}
    left = set(gaps)
    while votes:
        title = max(votes, key=lambda title: worth(title, _support(votes[title])))
        voters = votes.pop(title)
        if title in taken or max(voters.values(), default=0) < NAMED_FROM:
            continue
        keys = {title_key(title), *taken.synonyms_of(title)}
        chances = {gap: _chance_among(gap, keys) for gap in gaps if gap in left}
        least = min(SAME_SECTION_FROM, max(chances.values()))
        best = {gap.lang: gap for gap in sorted(chances, key=lambda gap: chances[gap])}
        # A version's second section is another topic, unless the title surely names it too.
        members = {
            gap: chance
            for gap, chance in chances.items()
            if chance >= (least if gap is best[gap.lang] else CONFIDENT_FROM)
        }
        if _support(members) < LEAST_SUPPORT:
            continue
        surest_first = sorted(members, key=lambda gap: -members[gap])
        yield _Topic(title, surest_first, worth(title, _support(members)))
        taken.add(title)
        left -= members.keys()
        for remaining in votes.values():
            for gap in members:
                remaining.pop(gap, None)


def _left_out(gaps: Sequence[Gap], taken: TakenTitles) -> tuple[dict[str, list[str]], ...]:
    """The headings that have no title, and those whose title was taken for a synonym."""
    unnamed, perhaps_there = dict[str, list[str]](), dict[str, list[str]]()
    for gap in gaps:
        if _chance_among(gap, taken) < CONFIDENT_FROM:
            unnamed.setdefault(gap.lang, []).append(gap.heading)
        elif not (taken.has_itself(gap.candidates[0].title) or roles_of(gap.lang, gap.heading)):
            perhaps_there.setdefault(gap.lang, []).append(gap.heading)
    return unnamed, perhaps_there


def _chance_among(gap: Gap, titles: TakenTitles | set[str]) -> float:
    return min(sum(c.probability for c in gap.candidates if title_key(c.title) in titles), 1)


def _support(chances: Mapping[Gap, float]) -> float:
    """Each version has one vote."""
    votes: dict[str, float] = {}
    for gap, chance in chances.items():
        votes[gap.lang] = max(votes.get(gap.lang, 0), gap.absence * chance)
    return sum(votes.values())


def _usual_topics(
    lang: str, habits: Mapping[str, Habit], taken: TakenTitles, table: TitleTable, least: float
) -> Iterator[_Topic]:
    for key, habit in sorted(habits.items(), key=lambda entry: -entry[1].share):
        if habit.share >= least and key not in taken:
            taken.add(key)
            yield _Topic(table.usages(lang)[key].title, [], habit.share * HABIT_WORTH)


def _placed(
    topics: Sequence[_Topic],
    article: Outline,
    habits: Mapping[str, Habit],
    table: TitleTable,
    unlinked: UnlinkedConcepts,
) -> list[RecommendedSection]:
    places = {}
    for topic in topics:
        usage = table.usage(article.lang, topic.title)
        # The wiki's own habit counts as much as all the other versions.
        depths = [gap.depth for gap in topic.gaps]
        depths += [usage.position] * max(len(depths), 1) if usage else []
        before = best_position(article, topic.gaps, topic.title, table)
        places[topic.title] = (
            before,
            bool(roles_of(article.lang, topic.title)),
            sum(depths) / len(depths),
        )
    order = sorted(places, key=lambda title: places[title])
    return [
        RecommendedSection(
            title=topic.title,
            score=round(topic.score, 4),
            after=heading_before(article, places[topic.title][0]),
            position=places[topic.title][0] + order.index(topic.title) + 1,
            languages=dict(sorted({g.lang: g.heading for g in reversed(topic.gaps)}.items())),
            similar=habits.get(title_key(topic.title), Habit()).articles[:EXAMPLES],
            concepts=unlinked.under(topic.gaps),
        )
        for topic in topics
    ]
