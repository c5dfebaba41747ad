"""Two versions of an article, side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from wikiweave.corpus.articles.outline import Outline
from wikiweave.sections.advice.gaps import (
    MIN_SUGGESTED,
    Gap,
    TakenTitles,
    best_position,
    gaps_of,
    heading_before,
)
from wikiweave.sections.matching.matcher import Match, Matching
from wikiweave.sections.titles.answers import MIN_CONFIDENT, Candidate, Origin
from wikiweave.sections.titles.index import TitleIndex

OPENING_CHARACTERS = 160


@dataclass(frozen=True, kw_only=True)
class PresentSection:
    source: str
    target: str
    """May be a subsection."""
    probability: float
    certain: bool
    """That it is present."""
    new: list[str]
    """The sentences of the source section that the target article does not say."""
    empty: bool
    """Whether the target has only the heading."""
    source_part: str | None
    """The subsection that matches, if it is not the whole."""
    source_index: int
    target_index: int
    """Into the comparison's lists. For a subsection, that of the section that holds it."""
    in_subsection: bool
    origin: Origin


@dataclass(frozen=True, kw_only=True)
class MissingSection:
    source: str
    suggestion: str | None
    """None if the wiki has no title that fits."""
    probability: float
    """That an editor would give it that title."""
    after: str | None
    """None means straight after the lead."""
    certain: bool
    """That it is missing, whatever it is called."""
    source_index: int
    origin: Origin | None
    """Of the suggestion."""


@dataclass(frozen=True, kw_only=True)
class SectionSummary:
    heading: str
    subsections: list[str]
    opening: str
    bytes: int
    characters: int
    """Of wikitext, with the subsections. Characters leave out the heading's line."""


@dataclass(frozen=True, kw_only=True)
class Comparison:
    source: str
    target: str
    present: list[PresentSection]
    """A section that is split has an entry for each counterpart, best first."""
    missing: list[MissingSection]
    source_lang: str
    target_lang: str
    source_lead: SectionSummary
    source_sections: list[SectionSummary]
    target_sections: list[SectionSummary]


def comparison_of(
    matching: Matching, new: Mapping[int, list[str]], index: TitleIndex
) -> Comparison:
    """`new` has the new sentences of the source's sections, by row."""
    source, target = matching.evidence.source, matching.evidence.target
    gaps = gaps_of(matching, index)
    suggestions = _suggestions(gaps, TakenTitles(target, index))
    return Comparison(
        source=source.version.title,
        target=target.version.title,
        present=[_present(m, source, target, new.get(m.row, [])) for m in matching.matches],
        missing=[_missing(gap, suggestions.get(gap), target, index) for gap in gaps],
        source_lang=source.lang,
        target_lang=target.lang,
        source_lead=_summaries(source, [0])[0],
        source_sections=_summaries(source, source.tops),
        target_sections=_summaries(target, target.tops),
    )


def _present(match: Match, source: Outline, target: Outline, new: list[str]) -> PresentSection:
    is_whole = match.source_part == source.tops[match.row]
    return PresentSection(
        source=source.headings[match.row],
        target=target.heading(match.target_part),
        probability=round(match.probability, 4),
        certain=match.is_certain,
        new=new,
        empty=target.is_empty(match.target_part),
        source_part=None if is_whole else source.heading(match.source_part),
        source_index=match.row,
        target_index=match.column,
        in_subsection=match.target_part != target.tops[match.column],
        origin=match.origin,
    )


def _suggestions(gaps: Sequence[Gap], taken: TakenTitles) -> dict[Gap, Candidate]:
    """The likeliest first, so that a title goes only to the section that it fits best."""

    def fits(candidate: Candidate) -> bool:
        # The section is known to be missing, so a confident title outweighs a doubtful synonym.
        if candidate.probability >= MIN_CONFIDENT:
            return not taken.has_exactly(candidate.title)
        return candidate.title not in taken

    offers = [(gap, c) for gap in gaps for c in gap.candidates if c.probability >= MIN_SUGGESTED]
    chosen: dict[Gap, Candidate] = {}
    for gap, candidate in sorted(offers, key=lambda offer: -offer[1].probability):
        if gap not in chosen and fits(candidate):
            chosen[gap] = candidate
            taken.add(candidate.title)
    return chosen


def _missing(
    gap: Gap, best: Candidate | None, target: Outline, index: TitleIndex
) -> MissingSection:
    title = best.title if best else None
    return MissingSection(
        source=gap.heading,
        suggestion=title,
        probability=best.probability if best else 0.0,
        after=heading_before(target, best_position(target, [gap], title, index)),
        certain=gap.is_certain,
        source_index=gap.row,
        origin=best.origin if best else None,
    )


def _summaries(outline: Outline, places: Sequence[int]) -> list[SectionSummary]:
    sections, sizes, summaries = outline.version.sections, outline.version.sizes, []
    for place in places:
        subtree = outline.subtree(place)
        text = next(filter(None, (sections[part].text for part in subtree)), "")
        summaries.append(
            SectionSummary(
                heading=outline.heading(place),
                subsections=list(map(outline.heading, subtree[1:])),
                opening=" ".join(text[:OPENING_CHARACTERS].split()),
                bytes=sum(sizes[part].bytes for part in subtree),
                characters=sum(sizes[part].characters for part in subtree),
            )
        )
    return summaries
