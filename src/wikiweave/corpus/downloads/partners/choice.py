"""Choosing the cheaper route to each partner, and taking it."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from rich.filesize import decimal

from wikiweave.corpus.articles.action_api import ActionApi
from wikiweave.corpus.downloads.mirror import WIKIMEDIA, Mirror
from wikiweave.corpus.downloads.partners.api_route import ApiRoute
from wikiweave.corpus.downloads.partners.dump_route import DumpRoute
from wikiweave.corpus.downloads.partners.excerpt import fetch_excerpt, unchanged_excerpt
from wikiweave.corpus.downloads.partners.route import Route
from wikiweave.corpus.downloads.partners.subjects import subjects_of
from wikiweave.corpus.downloads.stored import PARTNERS, download_lock
from wikiweave.corpus.excerpts import ExcerptRecord, excerpt_of
from wikiweave.errors import NetworkError
from wikiweave.http_client import PoliteClient, checked_url
from wikiweave.progress import log
from wikiweave.storage import remove_unfinished
from wikiweave.workspace.folder import Workspace


@dataclass(frozen=True)
class Partner:
    lang: str
    routes: Sequence[Route]
    folder: Path

    def cheapest(self, subjects: int, needs_lookup: bool) -> tuple[Route, int]:
        """Return the route that sends the fewest bytes, and an estimate of them."""
        costs = [(route, route.estimate(subjects, needs_lookup)) for route in self.routes]
        return min(costs, key=lambda cost: cost[1])

    def fetch(self, ws: Workspace, wikis: Sequence[str]) -> ExcerptRecord:
        """Return an excerpt for these wikis, and for those that the workspace's excerpt serves."""
        earlier = excerpt_of(ws, self.lang)
        served = {*wikis, *(earlier.wikis if earlier else ())} & {*ws.languages}
        subjects = subjects_of(ws, sorted(served), self.lang)
        with download_lock(self.folder):
            for route in self.routes:
                if record := unchanged_excerpt(self.folder, route, subjects):
                    log.info("Nothing to download: the excerpt of %s is current.", self.lang)
                    return record
            count = sum(bool(s.partner_title or s.needs_lookup) for s in subjects)
            route, size = self.cheapest(count, any(s.needs_lookup for s in subjects))
            log.info(
                "About %s to download from %s, for %s subjects and a sample, from %s.",
                *(decimal(size), self.lang, f"{count:,}", route.url),
            )
            try:
                return fetch_excerpt(self.folder, route, subjects)
            finally:
                remove_unfinished(self.folder / PARTNERS)


@contextmanager
def open_partners(
    codes: Sequence[str],
    folder: Path,
    *,
    date: str | None,
    mirror: str | None,
    api_url: str | None,
    contact: str | None,
    access_token: str | None,
) -> Iterator[list[Partner]]:
    """Yield the partners with their routes. Whoever names a server is sent to no other."""
    if not codes:
        yield []
        return
    uses_dumps = bool(mirror or not api_url)
    uses_api = bool(api_url or not (mirror or date))
    with (
        closing(PoliteClient(contact)) as client,
        closing(ActionApi(api_url, contact, access_token)) as api,
    ):
        server, partners = Mirror(client, checked_url(mirror or WIKIMEDIA, "--mirror")), []
        for code in codes:
            dump = None
            try:
                if uses_dumps:
                    run = server.multistream_of(code, date)
                    dump = DumpRoute(client, code, run, folder / PARTNERS)
            except NetworkError as error:
                if not uses_api:
                    raise NetworkError(
                        f"{error} For a part of {code}, try another --mirror, or give --api-url. "
                        "For all of it, name it in --wikis."
                    ) from error
                log.info("%s So %s is read from the API.", error, code)
            routes: list[Route] = [dump] if dump else []
            # A run that was asked for by its date is not swapped for today's articles.
            if uses_api and not (date and dump):
                routes.append(
                    ApiRoute(api, code, folder / PARTNERS, dump.page_bytes if dump else None)
                )
            partners.append(Partner(code, routes, folder))
        yield partners
