"""Finding the article that an editor names, and its versions in other wikis."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from wikiweave.corpus.articles.action_api import one_question
from wikiweave.corpus.articles.addresses import page_named
from wikiweave.corpus.articles.live import LiveArticles
from wikiweave.corpus.articles.stored import StoredArticles
from wikiweave.corpus.articles.version import ArticleSource, ArticleVersion
from wikiweave.corpus.articles.wiki_titles import WikiTitles
from wikiweave.corpus.excerpts import excerpt_of
from wikiweave.corpus.sites.new_wikis import site_in
from wikiweave.corpus.sites.titles import normalise_title
from wikiweave.errors import NetworkError, NotFoundError, first_few
from wikiweave.progress import log
from wikiweave.workspace.folder import Workspace

# A title that the target wiki lacks is looked for in this many of the largest others.
WIKIS_TRIED = 8


class ArticleVersions(NamedTuple):
    own: ArticleVersion
    """Empty if it was not found."""
    others: list[ArticleVersion]
    unreachable: list[str]


class ArticleFinder:
    def __init__(self, ws: Workspace, live: LiveArticles | None = None) -> None:
        self._ws, self.stored = ws, StoredArticles(ws)
        self.source: ArticleSource = live.for_workspace(ws) if live else self.stored

    @one_question()
    def versions(
        self, article: str, lang: str, named_in: str | None, wikis: Collection[str]
    ) -> ArticleVersions:
        """The article in `lang`, and in those of the other `wikis` that have it."""
        article, host = page_named(article)
        named_in = host if host in self._ws.languages else named_in
        named = self._named(article, lang, named_in and self._ws.language(named_in), {lang, *wikis})
        own, others, unreachable = None, list[ArticleVersion](), []
        for code, title in {**named.others, named.lang: named.title}.items():
            if code == lang:
                own = self.source.find(code, [title], links_to=()).get(title)
            elif code in wikis:
                try:
                    others += self.source.find(code, [title], links_to=()).values()
                except NetworkError as error:
                    log.warning("Going on without %s. %s", code, error)
                    unreachable.append(code)
        return ArticleVersions(own or self._unread(named, lang, article), others, unreachable)

    @one_question()
    def both(self, article: str, source: str, target: str) -> tuple[ArticleVersion, ArticleVersion]:
        """The article in two wikis, from its title in either."""
        title = title_in(article)
        ours = self._find(source, title, [target])
        if not ours:
            if not (named := self._find(target, title, [source])):
                raise self.no_article(source, title)
            if not (ours := self._find(source, named.others.get(source), [target])):
                cause = f"{target}:{named.title} has no version in {source}. Name another wiki."
                raise NotFoundError(cause, code="no_source")
        if not (theirs := self._find(target, ours.others.get(target), ())):
            code = "unwritten" if self.is_unwritten(ours.lang, ours.title, target) else "no_copy"
            cause = str(self.no_version(ours, target))
            raise NotFoundError(cause, code, title=ours.title, lang=source)
        return ours, theirs

    def is_unwritten(self, lang: str, title: str, target: str) -> bool:
        """Whether `target`, where the article was not found, is known to lack it."""
        if self.source is not self.stored:
            return True
        concepts = WikiTitles.of(self._ws, lang).concepts_of([title]).values()
        is_listed = self._ws.table("concepts", target).manifest.rows > 0
        if not (concepts and is_listed) or excerpt_of(self._ws, target):
            return False
        return not WikiTitles.of(self._ws, target).titles_of(concepts)

    def search(self, text: str, wikis: Sequence[str], top: int) -> dict[str, list[str]]:
        """By wiki, the stored articles whose titles hold the words, or that an address names."""
        title, host = page_named(text)
        if host and host in wikis and (own := self.stored.title_of(host, title)):
            return {host: [own]}
        # A concept table may know the subject of an article that the workspace lacks.
        for concept in self._concepts(host, title) if host else ():
            if titles := self.stored.titles_about(concept):
                return {lang: [titles[lang]] for lang in wikis if lang in titles}
        return {lang: found for lang in wikis if (found := self.stored.search(lang, title, top))}

    def _find(
        self, lang: str, title: str | None, links_to: Collection[str]
    ) -> ArticleVersion | None:
        return self.source.find(lang, [title], links_to).get(title) if title else None

    def _concepts(self, lang: str, title: str) -> list[str]:
        known = WikiTitles.of(self._ws, lang).concepts_of(
            [normalise_title(title, site_in(self._ws, lang))]
        )
        return list(known.values())

    def _unread(self, version: ArticleVersion, lang: str, asked: str) -> ArticleVersion:
        """An article that was not found. The concept table may know that a dump lacks it."""
        concepts = WikiTitles.of(self._ws, version.lang).concepts_of([version.title])
        for title in WikiTitles.of(self._ws, lang).titles_of(concepts.values()).values():
            return ArticleVersion.unread(lang, title, exists=self.source is self.stored)
        return ArticleVersion.unread(lang, normalise_title(asked, site_in(self._ws, lang)))

    def _named(
        self, article: str, lang: str, named_in: str | None, links_to: Collection[str]
    ) -> ArticleVersion:
        if found := self.source.find(named_in or lang, [article], links_to):
            return found[article]
        if named_in:
            raise self.no_article(named_in, article)
        # A concept table may know the title of an article that the dump lacks.
        titles = self.stored.titles_about(
            next(iter(self._concepts(lang, article)), article.strip())
        )
        by_size = sorted(self._ws.tables("articles"), key=lambda table: -table.manifest.rows)
        guesses = {t.shard: article for t in by_size[:WIKIS_TRIED] if t.shard != lang}
        for code, title in (titles or guesses).items():
            if found := self.source.find(code, [title], links_to):
                return found[title]
        raise self.no_article(lang, article, "For a new one, give its title in another wiki.")

    def no_article(self, lang: str, title: str, remedy: str = "") -> NotFoundError:
        if alike := self.stored.search(lang, title, 3) if title.strip() else []:
            remedy = f"Did you mean {first_few(list(map(repr, alike)))}?"
        elif self.source is self.stored:
            remedy = f"Check its spelling, or read today's wiki with --live. {remedy}"
        cause = f"There is no article {title!r} in {lang}. {remedy}".strip()
        return NotFoundError(cause, code="no_article", title=title, lang=lang, alike=alike)

    def no_version(self, version: ArticleVersion, lang: str) -> NotFoundError:
        return NotFoundError(
            f"{version.lang}:{version.title} has no version in {lang}. "
            f"`sections recommend` with --from {version.lang} --lang {lang} outlines a new one."
        )


def title_in(article: str) -> str:
    """The title, of an article that may be given by its address."""
    return page_named(article).title
