"""Comparing and recommending, in one call each."""

from pathlib import Path

from wikiweave.corpus.articles.live import COMMAND_SECONDS, live_articles
from wikiweave.sections.advice.advisor import Advisor
from wikiweave.sections.advice.comparison import Comparison
from wikiweave.sections.advice.recommendation import Recommendation
from wikiweave.workspace.folder import open_workspace


def compare_sections(
    article: str,
    source: str,
    target: str,
    workspace: str | Path,
    *,
    live: bool = False,
    api_url: str | None = None,
    contact: str | None = None,
    access_token: str | None = None,
) -> Comparison:
    """Which sections of the `source` wiki's article its version in `target` has, and lacks.

    `live` reads today's articles, from `api_url` if given, in which `{lang}` stands for a wiki.
    `contact` and `access_token` raise Wikimedia's rate limit.
    """
    articles = live_articles(live, api_url, contact, access_token, COMMAND_SECONDS)
    advisor = Advisor(open_workspace(workspace), articles)
    return advisor.compare(article, source, target)


def recommend_sections(
    article: str,
    lang: str,
    workspace: str | Path,
    *,
    source: str | None = None,
    top: int | None = None,
    live: bool = False,
    api_url: str | None = None,
    contact: str | None = None,
    access_token: str | None = None,
) -> Recommendation:
    """The sections that the article lacks in `lang`, where it need not exist yet.

    `article` is its title in `source`. Without that, it is its title in `lang`, or else a concept's
    id or its title in one of the largest wikis. `top` is by default 10, or all for an outline.
    """
    articles = live_articles(live, api_url, contact, access_token, COMMAND_SECONDS)
    advisor = Advisor(open_workspace(workspace), articles)
    return advisor.recommend(article, lang, source=source, top=top)
