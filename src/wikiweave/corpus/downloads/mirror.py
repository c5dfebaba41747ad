"""What a dump server offers, and which of its files make up a wiki's newest complete run."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import httpx

from wikiweave.errors import InputError, NetworkError
from wikiweave.http_client import PoliteClient, bounded_body
from wikiweave.languages import database_name
from wikiweave.progress import log

WIKIMEDIA = "https://dumps.wikimedia.org"
MAX_LISTING_BYTES = 32 << 20

# Best first. One file is better than parts, of which an interrupted fetch would leave only some.
_PAGE_JOBS = (
    "articlesmultistreamdumprecombine",
    "articlesmultistreamdump",
    "articlesdumprecombine",
    "articlesdump",
)
_INDEX_MARK = re.compile(r"-index(\d*)\.txt")
_CONCEPT_JOBS = ("pagepropstable", "langlinkstable")
_EXPORTS = "other/mediawiki_content_current"
_PLAIN_NAME = re.compile(r"[A-Za-z0-9][\w.-]{0,200}", re.ASCII)

Jobs = dict[str, Any]


@dataclass(frozen=True)
class RemoteFile:
    name: str
    url: str
    size: int
    algorithm: str
    checksum: str


@dataclass(frozen=True)
class MultistreamRun:
    date: str
    dumps: list[RemoteFile]
    """One file, or numbered parts."""
    indexes: list[RemoteFile]
    """One for each of `dumps`."""
    page_props: RemoteFile | None
    langlinks: RemoteFile | None


class Mirror:
    def __init__(self, client: PoliteClient, root: str) -> None:
        self._client, self._root = client, root

    def files_of(self, wiki: str, date: str | None, *, langlinks: bool = False) -> list[RemoteFile]:
        """Articles, concepts and site facts, from the run of `date` (YYYYMMDD) or the newest.

        `langlinks` asks for that table as well as `page_props`, and is content with either.
        """
        database = database_name(wiki)
        newest_tables: list[RemoteFile] | None = None
        dates = [date] if date else self._dates(database)
        for run in dates:
            pages, tables = self._run(database, run, langlinks)
            if pages and tables is not None:
                newer = [] if run == dates[0] else self._export(database, None, after=run)
                return [*newer, *(newest_tables or tables)] if newer else [*pages, *tables]
            newest_tables = newest_tables or tables
        if pages := self._export(database, date):
            return [*pages, *(newest_tables or [])]
        which = f"run of {date}" if date else "run"
        listed = self._dates(database) if date else []
        remedy = f"Its runs are {', '.join(listed)}" if listed else "Check the code and --mirror"
        raise InputError(f"{self._root}/{database}/: has no complete {which}. {remedy}.")

    def multistream_of(self, wiki: str, date: str | None) -> MultistreamRun:
        """The run of `date`, or else the newest, whose multistream dump and index are done."""
        database = database_name(wiki)
        for run in [date] if date else self._dates(database):
            with self._jobs(database, run) as jobs:
                for job in _PAGE_JOBS:
                    files = self._first_done(jobs, [job])
                    index_of = {
                        _INDEX_MARK.sub(r"\1.xml", f.name): f for f in files if _is_index(f)
                    }
                    dumps = [file for file in files if not _is_index(file)]
                    if dumps and all(dump.name in index_of for dump in dumps):
                        props, links = (
                            next(iter(self._first_done(jobs, [name])), None)
                            for name in _CONCEPT_JOBS
                        )
                        indexes = [index_of[dump.name] for dump in dumps]
                        return MultistreamRun(run, dumps, indexes, props, links)
        which = f"run of {date}" if date else "run"
        raise NetworkError(
            f"{self._root}/{database}/: has no {which} with a multistream dump and its index."
        )

    def _run(
        self, database: str, date: str, langlinks: bool
    ) -> tuple[list[RemoteFile], list[RemoteFile] | None]:
        """A run's pages, if they are done, and its tables, or None if they are not."""
        with self._jobs(database, date) as jobs:
            # Archives are divided among the cores without their index.
            pages = [file for file in self._first_done(jobs, _PAGE_JOBS) if not _is_index(file)]
            listed = [job for job in _CONCEPT_JOBS if job in jobs][: None if langlinks else 1]
            concepts = [file for job in listed for file in self._first_done(jobs, [job])]
            site_facts = self._first_done(jobs, ["namespaces"])
            if jobs:
                return pages, None if listed and not concepts else [*concepts, *site_facts]
        return [], None

    @contextmanager
    def _jobs(self, database: str, date: str) -> Iterator[Jobs]:
        """Yield a run's jobs. If they are malformed, the block ends with a warning."""
        url, jobs = f"{self._root}/{database}/{date}/dumpstatus.json", Jobs()
        text = self._text(url)
        with _skipped_if_malformed(url):
            jobs = json.loads(text)["jobs"] if text is not None else {}
        with _skipped_if_malformed(url):
            yield jobs

    def _first_done(self, jobs: Jobs, names: Sequence[str]) -> list[RemoteFile]:
        done = [jobs[name] for name in names if jobs.get(name, {}).get("status") == "done"]
        files = []
        for name, entry in done[0].get("files", {}).items() if done else ():
            algorithm = "sha1" if "sha1" in entry else "md5"
            url = f"{self._root}/{entry['url'].lstrip('/')}"
            checksum = entry[algorithm].lower()
            files.append(RemoteFile(_plain(name), url, int(entry["size"]), algorithm, checksum))
        return files

    def _export(self, database: str, date: str | None, after: str = "") -> list[RemoteFile]:
        """The parts of a Content File Export. Their list appears only when all are done."""
        for day in [date] if date else self._dates(f"{_EXPORTS}/{database}"):
            folder = f"{self._root}/{_EXPORTS}/{database}/{day[:4]}-{day[4:6]}-{day[6:]}/xml/bzip2"
            sums = self._text(f"{folder}/SHA256SUMS") if day > after else None
            listed = re.findall(r"^([0-9a-f]{64}) +\*?(?:\S*/)?(\S+\.bz2)\s*$", sums or "", re.M)
            if listed:
                return [self._exported(folder, name, checksum) for checksum, name in listed]
        return []

    def _exported(self, folder: str, name: str, checksum: str) -> RemoteFile:
        url = f"{folder}/{_plain(name)}"

        def size(response: httpx.Response) -> int:
            length = response.headers.get("Content-Length", "")
            if not (response.is_success and length.isdecimal()):
                raise NetworkError(f"{url}: is listed, but has no size. Try another --mirror.")
            return int(length)

        size_in_bytes = self._client.request(url, size, method="HEAD")
        return RemoteFile(name, url, size_in_bytes, "sha256", checksum)

    def _dates(self, folder: str) -> list[str]:
        """Newest first."""
        listing = self._text(f"{self._root}/{folder}/") or ""
        links = re.findall(r"""href=["'](?:[^"']*/)?(\d{4}-?\d\d-?\d\d)/?["']""", listing)
        return sorted({link.replace("-", "") for link in links}, reverse=True)

    def _text(self, url: str) -> str | None:
        def read(response: httpx.Response) -> str | None:
            if (body := bounded_body(response, MAX_LISTING_BYTES)) is None:
                raise NetworkError(f"{url}: is too large for a listing. Check --mirror.")
            return body.decode(errors="replace") if response.is_success else None

        return self._client.request(url, read)


@contextmanager
def _skipped_if_malformed(url: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        log.warning("%s: is not a run's status (%r), so that run is skipped.", url, error)


def _is_index(file: RemoteFile) -> bool:
    return _INDEX_MARK.search(file.name) is not None


def _plain(name: str) -> str:
    """A server must not choose where a file is written."""
    if not _PLAIN_NAME.fullmatch(name):
        raise NetworkError(f"The mirror lists an invalid file name, {name!r}. Try another.")
    return name
