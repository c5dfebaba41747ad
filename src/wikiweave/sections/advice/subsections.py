"""The subsections of another version that an article lacks."""

from collections.abc import Iterator
from dataclasses import replace

from wikiweave.corpus.articles.outline import Outline
from wikiweave.sections.advice.gaps import Gap, gaps_among
from wikiweave.sections.matching.encoding import EncodedArticle
from wikiweave.sections.matching.matcher import Matching
from wikiweave.sections.titles.answers import MIN_CONFIDENT
from wikiweave.sections.titles.index import TitleIndex

SUBSECTION = 3


def has_subsections(article: EncodedArticle) -> bool:
    return any(section.level == SUBSECTION for section in article.outline.version.sections)


def flattened(article: EncodedArticle) -> EncodedArticle:
    """With its subsections raised to sections, which the matcher then judges one by one."""
    version = article.outline.version
    sections = [replace(s, level=2) if s.level == SUBSECTION else s for s in version.sections]
    return replace(article, outline=Outline(replace(version, sections=sections)))


def subsection_gaps(whole: Matching, flat: Matching, index: TitleIndex) -> Iterator[Gap]:
    """From the matchings of two articles as they are, and of both `flattened`.

    A subsection of a missing section is left out, as that section comes first. An appendix gets
    no parent, since wikis nest those by their own conventions.
    """
    source, tops = whole.evidence.source, flat.evidence.source.tops
    pair = source.lang, whole.evidence.target.lang
    holders = {part: row for row, top in enumerate(source.tops) for part in source.subtree(top)[1:]}
    matched = {match.source_part for match in whole.matches}
    best_columns = {match.row: match.column for match in reversed(whole.matches)}

    def has_a_name(place: int) -> bool:
        """Most subsections' titles are their article's own, so a doubtful name is not enough."""
        best = index.candidates(pair, source.heading(place), 1)
        return any(candidate.probability >= MIN_CONFIDENT for candidate in best)

    unmatched = holders.keys() - matched
    rows = [row for row, place in enumerate(tops) if place in unmatched and has_a_name(place)]
    for gap in gaps_among(flat, rows, index):
        holder = holders[tops[gap.row]]
        if index.role(source.lang, gap.heading):
            yield replace(gap, is_subsection=True)
        elif holder in best_columns and not index.role(source.lang, source.headings[holder]):
            yield replace(gap, is_subsection=True, parent=best_columns[holder])
