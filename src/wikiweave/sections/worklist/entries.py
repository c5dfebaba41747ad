"""One article's row of a worklist."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from wikiweave.languages import title_key
from wikiweave.sections.advice.gaps import MIN_ABSENCE, Gap
from wikiweave.sections.advice.topic_features import ArticleGaps
from wikiweave.sections.advice.topics import topics_of

MIN_SURE_ROLE = 0.8


@dataclass(frozen=True, kw_only=True)
class WantedSection:
    title: str | None
    """In the article's wiki. None if that has no title for it."""
    languages: dict[str, str]
    """Its heading in each version that has it, the fullest first."""
    words: int
    """In the fullest."""


@dataclass(frozen=True, kw_only=True)
class SourceVersion:
    title: str
    words: int


@dataclass(frozen=True, kw_only=True)
class WorklistEntry:
    article: str
    words: int
    """All that there is to translate. Of `unnamed`, only one version's sections count."""
    missing: list[WantedSection]
    """Best first."""
    unnamed: list[WantedSection]
    """Those with no title. Different versions' may be on the same topic."""
    versions: dict[str, SourceVersion]
    """Those that have any of the sections, the one with most to give first."""


def entry_of(gaps: ArticleGaps, version_words: dict[str, int]) -> WorklistEntry:
    """Appendices are no content, and a section that may well be there is no task."""

    def is_content(gap: Gap) -> bool:
        return not gaps.index.role(gap.lang, gap.heading)

    def is_surely_an_appendix(title: str) -> bool:
        """A small wiki's roles are less sure than its partner's."""
        appendix = gaps.index.roles.appendices(gaps.lang).get(title_key(title))
        return appendix is not None and appendix.probability >= MIN_SURE_ROLE

    topics = [topic for topic in topics_of(gaps) if topic.gaps]
    claimed = {gap for topic in topics for gap in topic.gaps}
    named = {
        topic.title: own
        for topic in topics
        if (own := list(filter(is_content, topic.gaps)))
        and fmean(gap.absence for gap in own) >= MIN_ABSENCE
        and not is_surely_an_appendix(topic.title)
    }
    unnamed = [
        gap
        for gap in gaps.open_gaps
        if gap not in claimed and gap.words and gap.absence >= MIN_ABSENCE and is_content(gap)
    ]
    missing = [_wanted(title, own) for title, own in named.items()]
    given = _words_by_language([*unnamed, *(gap for own in named.values() for gap in own)])
    titles = {m.evidence.source.lang: m.evidence.source.version.title for m in gaps.matchings}
    return WorklistEntry(
        article=gaps.article.outline.version.title,
        words=sum(s.words for s in missing) + max(_words_by_language(unnamed).values(), default=0),
        missing=missing,
        unnamed=[_wanted(None, [gap]) for gap in unnamed],
        versions={
            lang: SourceVersion(title=titles[lang], words=version_words[lang])
            for lang in sorted(given, key=lambda lang: -given[lang])
        },
    )


def _wanted(title: str | None, gaps: Sequence[Gap]) -> WantedSection:
    fullest_first, languages = sorted(gaps, key=lambda gap: -gap.words), dict[str, str]()
    for gap in fullest_first:
        languages.setdefault(gap.lang, gap.heading)
    return WantedSection(title=title, languages=languages, words=fullest_first[0].words)


def _words_by_language(gaps: Sequence[Gap]) -> dict[str, int]:
    words: dict[str, int] = {}
    for gap in gaps:
        words[gap.lang] = words.get(gap.lang, 0) + gap.words
    return words
