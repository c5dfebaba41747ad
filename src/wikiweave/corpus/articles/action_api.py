"""MediaWiki's Action API: one request at a time, and none while the wiki lags."""

import json
import math
import threading
import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import Any

import httpx

from wikiweave.corpus.articles.access_token import checked_token
from wikiweave.errors import InputError, NetworkError
from wikiweave.http_client import (
    TOKEN_REFUSED,
    BusyError,
    PoliteClient,
    RateLimitedError,
    bounded_body,
    checked_url,
    out_of_time,
)
from wikiweave.languages import link_prefixes, wiki_code

API_URL = "https://{lang}.wikipedia.org/w/api.php"
TITLES_PER_REQUEST = 50
# Servers refuse longer addresses, and percent-encoding triples a title's bytes.
TITLE_BYTES_PER_REQUEST = 2400
MAX_CONTINUATIONS = 100
MAX_ANSWER_BYTES = 32 << 20
# These are short, because a user is waiting for the answer.
RETRY_LIMITS: dict[str, Any] = {"timeout_seconds": 10, "attempts": 3}
_QUERY = {"action": "query", "format": "json", "formatversion": "2", "maxlag": "5"}
_ARTICLES = {"prop": "revisions", "rvprop": "ids|content", "rvslots": "main"}
_LINKS = {"prop": "langlinks", "lllimit": "max"}
_ARTICLES_AND_LINKS = _ARTICLES | _LINKS | {"prop": "revisions|langlinks"}
_question_started: ContextVar[float | None] = ContextVar("question_started", default=None)


@contextmanager
def one_question() -> Iterator[None]:
    """The requests inside share one time limit, however many wikis they go to."""
    outer = _question_started.set(_question_started.get() or time.monotonic())
    try:
        yield
    finally:
        _question_started.reset(outer)


@dataclass
class LivePage:
    title: str
    wikitext: str | None = None
    """None if there is no such article."""
    others: dict[str, str] = field(default_factory=dict)
    is_article: bool = False
    page_id: int | None = None
    revision: int | None = None
    concept: str | None = None
    disambiguation: bool = False
    to_section: bool = False
    """Whether the title that was asked for redirects to a section of this page."""
    links_to: list[str] | None = None
    """In the cache: the only wikis whose links were asked for, or None if all were."""


class ActionApi:
    def __init__(
        self,
        url: str | None = None,
        contact: str | None = None,
        access_token: str | None = None,
        *,
        max_seconds: float = math.inf,
    ) -> None:
        """`max_seconds` is for `one_question`. Without it, the client waits as a download does."""
        self.url = url or API_URL
        checked_url(self.url.replace("{lang}", "en"), "--api-url")
        if "{lang}" not in self.url:
            raise InputError(
                f"{self.url}: names one wiki, and several are read. Put {{lang}} where the "
                f"language goes, as in {API_URL}."
            )
        token = checked_token(access_token, self.url)
        limits = RETRY_LIMITS if max_seconds < math.inf else {}
        self._client = PoliteClient(contact, is_api=True, access_token=token, **limits)
        self._max_seconds, self._lock = max_seconds, threading.Lock()

    def close(self) -> None:
        self._client.close()

    def url_of(self, lang: str) -> str:
        return self.url.replace("{lang}", lang)

    def articles(
        self, lang: str, titles: Sequence[str], links_to: Collection[str] | None
    ) -> Iterator[tuple[str, LivePage]]:
        """Yield each title with its wikitext, and its titles in these wikis, or in all for None."""
        # `lllang` takes one wiki. For more, all the links cost fewer requests than each wiki's.
        if links_to is None or len(links_to) > 1:
            return self.pages(lang, titles, _ARTICLES_AND_LINKS)
        if not links_to:
            return self.pages(lang, titles, _ARTICLES)
        return self.linked(lang, titles, next(iter(links_to)), _ARTICLES_AND_LINKS)

    def revision(self, lang: str, number: int) -> LivePage | None:
        with self._asking(lang) as url:
            answers = list(self._answers(url, _QUERY | _ARTICLES | {"revids": str(number)}))
        titles = [row["title"] for answer in answers for row in answer.get("pages", ())]
        return next(iter(_merged(titles, iter(answers)).values()), None)

    def linked(
        self, lang: str, titles: Sequence[str], target: str, query: Mapping[str, str] = _LINKS
    ) -> Iterator[tuple[str, LivePage]]:
        """As `pages`, with each page's link to one other wiki."""
        first, *other_prefixes = link_prefixes(target)
        for batch in _batches(titles):
            found = dict(self.pages(lang, batch, {**query, "lllang": first}))
            # `lllang` must be the prefix as it is stored, and a renamed wiki has two.
            for prefix in other_prefixes:
                unlinked = [title for title, page in found.items() if target not in page.others]
                for title, page in self.pages(lang, unlinked, _LINKS | {"lllang": prefix}):
                    found[title].others.update(page.others)
            yield from found.items()

    def pages(
        self, lang: str, titles: Sequence[str], query: Mapping[str, str]
    ) -> Iterator[tuple[str, LivePage]]:
        """Yield each title with its page, after redirects. `query` says what to ask about it."""
        for batch in _batches(titles):
            with self._asking(lang) as url:
                asked = {**query, "redirects": "1", "titles": "|".join(batch)}
                found = _merged(batch, self._answers(url, _QUERY | asked))
            yield from found.items()

    def random_titles(self, lang: str, count: int) -> list[str]:
        """Return the titles of up to 500 random articles."""
        query = _QUERY | {"list": "random", "rnnamespace": "0", "rnlimit": str(count)}
        with self._asking(lang) as url:
            return [row["title"] for row in next(self._answers(url, query))["random"]]

    @contextmanager
    def _asking(self, lang: str) -> Iterator[httpx.URL]:
        url = httpx.URL(self.url_of(lang))
        with one_question():
            seconds = min(max(self._deadline() - time.monotonic(), 0), threading.TIMEOUT_MAX)
            if not self._lock.acquire(timeout=seconds):
                raise out_of_time(str(url))
            try:
                yield url
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
                raise _not_the_api(url) from error
            finally:
                self._lock.release()

    def _deadline(self) -> float:
        return (_question_started.get() or time.monotonic()) + self._max_seconds

    def _answers(self, url: httpx.URL, query: dict[str, str]) -> Iterator[dict[str, Any]]:
        continuation: dict[str, str] = {}
        for _ in range(MAX_CONTINUATIONS):
            address = str(url.copy_merge_params(query | continuation))
            answer = self._client.request(
                address, _read_answer, name=str(url), deadline=self._deadline()
            )
            if "error" in answer:
                if (code := answer["error"]["code"]).startswith("mwoauth-"):
                    raise NetworkError(f"{url}: {TOKEN_REFUSED}")
                raise NetworkError(f"{url}: refuses the query ({code}).")
            yield answer["query"]
            if not (continuation := answer.get("continue", {})):
                return
        raise NetworkError(f"{url}: its answer is not complete after {MAX_CONTINUATIONS} requests.")


def _batches(titles: Sequence[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    for title in titles:
        size = len("|".join([*batch, title]).encode())
        if len(batch) == TITLES_PER_REQUEST or (batch and size > TITLE_BYTES_PER_REQUEST):
            yield batch
            batch = []
        batch.append(title)
    if batch:
        yield batch


def _read_answer(response: httpx.Response) -> dict[str, Any]:
    if (body := bounded_body(response, MAX_ANSWER_BYTES)) is None:
        raise ValueError("the answer is too long")
    answer: dict[str, Any] = json.loads(body)
    code = answer.get("error", {}).get("code")
    if code == "ratelimited":
        raise RateLimitedError
    if code == "maxlag":
        raise BusyError("the wiki is busy")
    return answer


def _merged(titles: Sequence[str], answers: Iterator[dict[str, Any]]) -> dict[str, LivePage]:
    pages: dict[str, LivePage] = {}
    redirects: dict[str, dict[str, str]] = {}
    for answer in answers:
        for redirect in (*answer.get("normalized", ()), *answer.get("redirects", ())):
            redirects[redirect["from"]] = redirect
        for row in answer.get("pages", ()):
            page = pages.setdefault(row["title"], LivePage(row["title"]))
            if row.get("revisions") and not row.get("ns"):
                revision = row["revisions"][0]
                page.is_article, page.page_id = True, row.get("pageid")
                page.revision = revision.get("revid")
                page.wikitext = revision.get("slots", {}).get("main", {}).get("content")
            if properties := row.get("pageprops"):
                page.concept = properties.get("wikibase_item", page.concept)
                page.disambiguation |= "disambiguation" in properties
            for link in row.get("langlinks", ()):
                page.others[wiki_code(link["lang"])] = link["title"].partition("#")[0]
    found = {}
    for asked in titles:
        title, unused, to_section = asked, dict(redirects), False
        while step := unused.pop(title, None):
            title, to_section = step["to"], to_section or bool(step.get("tofragment"))
        found[asked] = replace(pages.get(title, LivePage(title)), to_section=to_section)
    return found


def _not_the_api(url: httpx.URL) -> NetworkError:
    return NetworkError(f"{url}: does not answer as MediaWiki's Action API does. Check --api-url.")
