"""MediaWiki's Action API: one request at a time, and none while the wiki lags."""

import json
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import httpx

from wikiweave.errors import InputError, NetworkError
from wikiweave.http_client import BusyError, PoliteClient, bounded_body, checked_url
from wikiweave.languages import wiki_code

API_URL = "https://{lang}.wikipedia.org/w/api.php"
TITLES_PER_REQUEST = 50
# Servers refuse longer addresses, and percent-encoding triples a title's bytes.
TITLE_BYTES_PER_REQUEST = 2400
MAX_CONTINUATIONS = 100
MAX_ANSWER_BYTES = 32 << 20
# These are short, because a user is waiting for the answer.
RETRY_LIMITS = {"timeout_seconds": 10, "attempts": 3, "max_wait_seconds": 30}
_QUERY = {
    "action": "query",
    "format": "json",
    "formatversion": "2",
    "maxlag": "5",
    "redirects": "1",
    "prop": "revisions|langlinks",
    "rvprop": "ids|content",
    "rvslots": "main",
    "lllimit": "max",
}


@dataclass
class LivePage:
    title: str
    wikitext: str | None = None
    """None if there is no such article."""
    others: dict[str, str] = field(default_factory=dict)


class ActionApi:
    def __init__(self, url: str | None = None, contact: str | None = None) -> None:
        self.url = url or API_URL
        checked_url(self.url.replace("{lang}", "en"), "--api-url")
        if "{lang}" not in self.url:
            raise InputError(
                f"{self.url}: names one wiki, and several are read. Put {{lang}} where the "
                f"language goes, as in {API_URL}."
            )
        self._client = PoliteClient(contact, **RETRY_LIMITS)
        self._lock = threading.Lock()

    def pages(self, lang: str, titles: Sequence[str]) -> Iterator[tuple[str, LivePage]]:
        """Yield each title with its page, after redirects."""
        url = httpx.URL(self.url.replace("{lang}", lang))
        for batch in _batches(titles):
            try:
                with self._lock:
                    found = _merged(batch, self._answers(url, batch))
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
                raise _not_the_api(url) from error
            yield from found.items()

    def _answers(self, url: httpx.URL, titles: Sequence[str]) -> Iterator[dict[str, Any]]:
        query, continuation = _QUERY | {"titles": "|".join(titles)}, dict[str, str]()
        for _ in range(MAX_CONTINUATIONS):
            address = str(url.copy_merge_params(query | continuation))
            answer = self._client.request(address, _read_answer, name=str(url))
            if "error" in answer:
                raise NetworkError(f"{url}: refuses the query ({answer['error']['code']}).")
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
    if answer.get("error", {}).get("code") in ("maxlag", "ratelimited"):
        raise BusyError("the wiki is busy")
    return answer


def _merged(titles: Sequence[str], answers: Iterator[dict[str, Any]]) -> dict[str, LivePage]:
    pages: dict[str, LivePage] = {}
    redirects: dict[str, str] = {}
    for answer in answers:
        for redirect in (*answer.get("normalized", ()), *answer.get("redirects", ())):
            redirects[redirect["from"]] = redirect["to"]
        for row in answer.get("pages", ()):
            page = pages.setdefault(row["title"], LivePage(row["title"]))
            if row.get("revisions") and not row.get("ns"):
                page.wikitext = row["revisions"][0]["slots"]["main"].get("content")
            for link in row.get("langlinks", ()):
                page.others[wiki_code(link["lang"])] = link["title"].partition("#")[0]
    found = {}
    for asked in titles:
        title, unused = asked, dict(redirects)
        while title in unused:
            title = unused.pop(title)
        found[asked] = pages.get(title, LivePage(title))
    return found


def _not_the_api(url: httpx.URL) -> NetworkError:
    return NetworkError(f"{url}: does not answer as MediaWiki's Action API does. Check --api-url.")
