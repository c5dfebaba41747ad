"""One article's row of a worklist."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from wikiweave.languages import title_key


@dataclass(frozen=True, kw_only=True)
class WantedSection:
    title: str | None
    """In the article's wiki. None if no title for it is trusted."""
    languages: dict[str, str]
    """Its heading in each version that has it, the fullest first."""
    words: int
    """In the fullest."""
    empty: bool
    """Whether the article has this heading already, with nothing under it."""


@dataclass(frozen=True, kw_only=True)
class SourceVersion:
    title: str
    words: int


@dataclass(frozen=True, kw_only=True)
class WorklistEntry:
    article: str
    words: int
    """In these sections of the version that has most to give, so that no topic counts twice."""
    missing: list[WantedSection]
    """Those that most versions have first."""
    unnamed: list[WantedSection]
    """Those with no title. Different versions' may be on the same topic."""
    versions: dict[str, SourceVersion]
    """Those that have any of the sections, the one with most to give first."""


@dataclass(frozen=True, kw_only=True)
class SourceSection:
    """A section of another version, whose content the article lacks."""

    lang: str
    heading: str
    words: int
    title: str | None
    empty: bool = False


@dataclass(frozen=True)
class ArticleNeeds:
    """What is stored of an article. Filters choose among its sections before they are grouped."""

    article: str
    sections: list[SourceSection]
    versions: dict[str, SourceVersion]

    def entry(self) -> WorklistEntry:
        by_title, words = dict[str, list[SourceSection]](), Counter[str]()
        fullest_first = sorted(self.sections, key=lambda section: -section.words)
        for section in fullest_first:
            words[section.lang] += section.words
            if section.title:
                by_title.setdefault(title_key(section.title), []).append(section)
        return WorklistEntry(
            article=self.article,
            words=max(words.values()),
            missing=sorted(map(_wanted, by_title.values()), key=lambda s: -len(s.languages)),
            unnamed=[_wanted([section]) for section in fullest_first if not section.title],
            versions={lang: self.versions[lang] for lang, _ in words.most_common()},
        )


def _wanted(fullest_first: Sequence[SourceSection]) -> WantedSection:
    fullest, languages = fullest_first[0], dict[str, str]()
    for section in fullest_first:
        languages.setdefault(section.lang, section.heading)
    is_empty = any(section.empty for section in fullest_first)
    return WantedSection(
        title=fullest.title, languages=languages, words=fullest.words, empty=is_empty
    )
