"""A comparison as its page shows it: each source section, beside its counterparts or its gap."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from wikiweave.corpus.articles.outline import Outline
from wikiweave.sections.advice.comparison import MissingSection, PresentSection
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.vectors.sentences import sentences_of
from wikiweave.vectors.words import words_of
from wikiweave.web.answers import ComparedVersions

Paragraph = list[tuple[str, bool]]
"""Its pieces, each with whether it is new."""


@dataclass(frozen=True)
class Passage:
    heading: str
    paragraphs: list[Paragraph]


@dataclass(frozen=True, kw_only=True)
class Row:
    heading: str
    is_appendix: bool
    words: int
    gap: MissingSection | None
    matches: list[PresentSection]
    source_text: list[Passage]
    target_text: list[Passage]

    @property
    def is_empty(self) -> bool:
        """Whether the target has only a heading, where the source has something to translate."""
        is_bare = bool(self.matches) and all(match.empty for match in self.matches)
        return is_bare and bool(self.words) and not self.is_appendix

    @property
    def verdict(self) -> str:
        """The key of a message."""
        if self.gap:
            return "missing" if self.gap.certain else "perhaps_missing"
        if self.is_empty:
            return "empty_section"
        return "present" if self.matches[0].certain else "perhaps_present"


def rows_of(compared: ComparedVersions, index: TitleIndex) -> Iterator[Row]:
    result, source, target = compared.comparison, Outline(compared.source), Outline(compared.target)
    gaps = {gap.source_index: gap for gap in result.missing}
    for row, place in enumerate(source.tops):
        matches = [match for match in result.present if match.source_index == row]
        new = {sentence for match in matches for sentence in match.new}
        yield Row(
            heading=source.heading(place),
            is_appendix=bool(index.role(source.lang, source.heading(place))),
            words=len(words_of(source.text(place))),
            gap=gaps.get(row),
            matches=matches,
            source_text=_passages(source, place, new),
            target_text=[p for m in matches for p in _passages(target, _place_of(m, target), ())],
        )


def _place_of(match: PresentSection, target: Outline) -> int:
    places = target.subtree(target.tops[match.target_index])[match.in_subsection :]
    return next((place for place in places if target.heading(place) == match.target), places[0])


def _passages(outline: Outline, place: int, new: Collection[str]) -> list[Passage]:
    sections = (outline.version.sections[part] for part in outline.subtree(place))
    return [
        Passage(
            s.heading, [list(_pieces(line, new)) for line in s.text.split("\n") if line.strip()]
        )
        for s in sections
    ]


def _pieces(paragraph: str, new: Collection[str]) -> Iterator[tuple[str, bool]]:
    done = 0
    for sentence in sentences_of(paragraph) if new else ():
        start = paragraph.index(sentence, done)
        yield paragraph[done:start], False
        yield sentence, sentence in new
        done = start + len(sentence)
    yield paragraph[done:], False
