"""Comparisons and recommendations, each worked out once."""

import threading
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache, cached

from wikiweave.corpus.articles.version import ArticleVersion
from wikiweave.errors import NetworkError, NotFoundError
from wikiweave.sections.advice.advisor import Advisor
from wikiweave.sections.advice.comparison import Comparison
from wikiweave.sections.advice.recommendation import Recommendation
from wikiweave.sections.matching.encoding import too_long
from wikiweave.vectors.words import words_of

ANSWERS_IN_MEMORY = 512
Answer = TypeVar("Answer")


class ComparedVersions(NamedTuple):
    comparison: Comparison
    source: ArticleVersion
    target: ArticleVersion


class Answers:
    """Each is kept under its text and labels, so none outlives an edit or a correction."""

    def __init__(self, advisor: Advisor) -> None:
        self._advisor = advisor
        # With a condition, those who ask the same thing at once wait for one answer.
        once = cached(
            LRUCache[Hashable, Any](ANSWERS_IN_MEMORY),
            key=lambda key, _: key,
            condition=threading.Condition(),
        )
        self._kept = once(lambda _, work: work())

    def compare(self, article: str, source: str, target: str) -> ComparedVersions:
        pair = self._advisor.titles.pair(source, target)
        versions = self._advisor.finder.both(article, *pair)
        comparison = self._once(
            ("compare", self._labels_of(pair[1])),
            versions,
            lambda: self._advisor.compare(article, *pair),
        )
        return ComparedVersions(comparison, *versions)

    def recommend(
        self, article: str, lang: str, source: str | None = None, top: int | None = None
    ) -> Recommendation:
        lang, _ = self._advisor.titles.pair(lang)
        own, others, unreachable = self._advisor.versions(article, lang, source)
        result = self._once(
            ("recommend", top, self._labels_of(lang)),
            [own, *others],
            lambda: self._advisor.recommend_for(own, others, top=top),
        )
        return replace(result, unreachable=unreachable)

    def best_source(
        self, article: str, named_in: str | None, source: str | None, target: str
    ) -> tuple[ArticleVersion, list[str]]:
        """The version in `source`, or else the fullest, and the wikis that could not be reached."""
        self._advisor.titles.pair(source or target, source and target)
        wikis = [source] if source else self._advisor.titles.partners(target)
        _, others, unreachable = self._advisor.finder.versions(article, target, named_in, wikis)
        if unreachable and not others:
            raise NetworkError(f"{', '.join(unreachable)}: cannot be reached.")
        if not others:
            raise NotFoundError(f"{article!r} has no version to compare with.", code="no_source")
        return max(others, key=lambda other: (not too_long(other), self._words(other))), unreachable

    def _labels_of(self, lang: str) -> Hashable:
        return self._advisor.titles.current_labels.version(lang)

    def _words(self, version: ArticleVersion) -> int:
        texts = (section.text for section in version.sections)
        return self._once("words", [version], lambda: len(words_of("\n".join(texts))))

    def _once(
        self, question: Hashable, versions: Sequence[ArticleVersion], work: Callable[[], Answer]
    ) -> Answer:
        answer: Answer = self._kept((question, *map(_stamp, versions)), work)
        return answer


def _stamp(version: ArticleVersion) -> Hashable:
    content = tuple((s.level, s.heading, s.text, *s.links) for s in version.sections)
    return version.lang, version.title, version.exists, hash((content, *version.sizes))
