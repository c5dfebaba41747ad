"""What to write in a missing section: the concepts that other versions link there."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from wikiweave.corpus.articles.wiki_titles import WikiTitles
from wikiweave.sections.advice.gaps import Gap
from wikiweave.sections.matching.encoding import EncodedArticle

LISTED = 10


@dataclass(frozen=True, kw_only=True)
class ConceptToLink:
    concept: str
    title: str
    """Its article in this wiki."""
    languages: list[str]
    """The versions that link it in that section."""


class UnlinkedConcepts:
    """Those that an article does not link, though other versions do and its wiki has them."""

    def __init__(
        self, article: EncodedArticle, others: Sequence[EncodedArticle], wiki: WikiTitles
    ) -> None:
        self._others = {other.outline.lang: other for other in others}
        self.versions = Counter(chain(*(other.content.concepts.terms for other in others)))
        titles = wiki.titles_of(self.versions.keys() - {*article.content.concepts.terms})
        own_title = article.outline.version.title
        self.titles = {concept: title for concept, title in titles.items() if title != own_title}

    def under(self, gaps: Iterable[Gap]) -> list[ConceptToLink]:
        """First those that most versions link in the section, and then anywhere."""
        languages: dict[str, set[str]] = {}
        for gap in gaps:
            linked = self._others[gap.lang].content.concepts_in(gap.places)
            for concept in filter(self.titles.__contains__, linked):
                languages.setdefault(concept, set()).add(gap.lang)
        ranked = sorted(languages, key=lambda c: (-len(languages[c]), -self.versions[c]))
        return [
            ConceptToLink(concept=c, title=self.titles[c], languages=sorted(languages[c]))
            for c in ranked[:LISTED]
        ]
