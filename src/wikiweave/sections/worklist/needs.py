"""Which sections of an article's other versions are work for its editors."""

from collections.abc import Iterator

from wikiweave.languages import title_key
from wikiweave.sections.advice.gaps import MAX_RARE, MIN_ABSENCE, Gap
from wikiweave.sections.advice.topic_features import ArticleGaps
from wikiweave.sections.advice.topics import topics_of
from wikiweave.sections.matching.matcher import Matching
from wikiweave.sections.titles.answers import MIN_CONFIDENT
from wikiweave.sections.worklist.entries import SourceSection

MIN_SURE_ROLE = 0.8


def wanted_sections(gaps: ArticleGaps) -> list[SourceSection]:
    """Appendices are no content, and a section that may well be there is no task."""

    def is_surely_an_appendix(title: str | None) -> bool:
        """A small wiki's roles are less sure than its partner's."""
        appendix = gaps.index.roles.appendices(gaps.lang).get(title_key(title or ""))
        return appendix is not None and appendix.probability >= MIN_SURE_ROLE

    return [
        section
        for section in (*_missing(gaps), *(s for m in gaps.matchings for s in _unfilled(m)))
        if section.words
        and not gaps.index.role(section.lang, section.heading)
        and not is_surely_an_appendix(section.title)
    ]


def _missing(gaps: ArticleGaps) -> Iterator[SourceSection]:
    outline, open_gaps = gaps.article.outline, gaps.open_gaps
    # Choosing topics marks their titles as taken, so the article's own are noted first.
    firsts = {
        gap: c.title for gap in open_gaps for c in gap.candidates[:1] if c.title not in gaps.taken
    }
    titles = firsts | {gap: topic.title for topic in topics_of(gaps) for gap in topic.gaps}
    filled = [column for column, top in enumerate(outline.tops) if not outline.is_empty(top)]
    for gap in open_gaps:
        if 1 - gap.matching.probabilities[gap.row, filled].max(initial=0) >= MIN_ABSENCE:
            title = titles.get(gap)
            alike = [other for other in open_gaps if titles.get(other) == title]
            trusted = title if title and _is_trusted(title, alike, gaps) else None
            yield SourceSection(lang=gap.lang, heading=gap.heading, words=gap.words, title=trusted)


def _is_trusted(title: str, named: list[Gap], gaps: ArticleGaps) -> bool:
    """A shared list shows no doubt. A rare title is often particular to its own article."""
    sure = {gap.lang for gap in named if gap.probability_of({title_key(title)}) >= MIN_CONFIDENT}
    usage = gaps.index.usage(gaps.lang, title)
    is_labelled = any(c.title == title and c.origin == "label" for g in named for c in g.candidates)
    return is_labelled or len(sure) >= (1 if usage and usage.articles > MAX_RARE else 2)


def _unfilled(matching: Matching) -> Iterator[SourceSection]:
    """The sections whose every counterpart is a bare heading."""
    evidence, source, target = matching.evidence, matching.evidence.source, matching.evidence.target
    for row, top in enumerate(source.tops):
        columns = [match.column for match in matching.matches if match.row == row]
        if columns and all(target.is_empty(target.tops[column]) for column in columns):
            yield SourceSection(
                lang=source.lang,
                heading=source.headings[row],
                words=int(evidence.source_words[source.subtree(top)].sum()),
                title=target.headings[columns[0]],
                empty=True,
            )
