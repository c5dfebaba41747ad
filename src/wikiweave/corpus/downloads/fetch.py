"""From wiki codes to verified files."""

import re
import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from dataclasses import dataclass
from datetime import date as Date  # noqa: N812
from pathlib import Path

from rich.filesize import decimal

from wikiweave.corpus.downloads.mirror import WIKIMEDIA, Mirror, RemoteFile
from wikiweave.corpus.downloads.stored import download_lock
from wikiweave.corpus.downloads.transfer import Transfer
from wikiweave.errors import InputError
from wikiweave.http_client import MAX_CONNECTIONS, PoliteClient, checked_url
from wikiweave.languages import is_wiki_code, wiki_codes
from wikiweave.progress import log, progress


@dataclass(frozen=True, kw_only=True)
class Download:
    lang: str
    url: str
    path: Path
    size: int


def fetch_dumps(
    wikis: str | Sequence[str],
    to: str | Path,
    *,
    date: str | None = None,
    mirror: str | None = None,
    contact: str | None = None,
    dry_run: bool = False,
) -> list[Download]:
    """Download each wiki's articles, concepts and site facts. Repeat the call to resume.

    `wikis` are codes, or the sets `15` and `100`. Without a `date`, each wiki's newest complete
    run is taken. `contact` is the email address or page at which Wikimedia can reach you.
    """
    codes, day, folder = _checked_codes(wikis), _checked_date(date), Path(to)
    root = checked_url(mirror or WIKIMEDIA, "--mirror")
    with closing(PoliteClient(contact)) as client:
        server, files = Mirror(client, root), []
        with progress("Finding complete runs", len(codes)) as advance:
            for code in codes:
                files += [(code, file) for file in server.files_of(code, day)]
                advance(1)
        if not dry_run:
            with download_lock(folder):
                _download(client, [file for _, file in files], folder)
    return [Download(lang=code, url=f.url, path=folder / f.name, size=f.size) for code, f in files]


def _checked_codes(wikis: str | Sequence[str]) -> list[str]:
    codes = wiki_codes(wikis)
    remedy = "Give codes such as ltg and lv, or the set 15 or 100."
    if not codes:
        raise InputError(f"No wiki was named. {remedy}")
    for code in codes:
        if not is_wiki_code(code):
            raise InputError(f"Unknown Wikipedia language {code!r}. {remedy}")
    return codes


def _checked_date(date: str | None) -> str | None:
    if date is None or date.strip().lower() == "latest":
        return None
    found = re.fullmatch(r"(\d{4})(?:(\d\d)(\d\d)|[-/.](\d\d?)[-/.](\d\d?))", date.strip())
    try:
        return f"{Date(*(int(n) for n in found.groups() if n)):%Y%m%d}"  # type: ignore[union-attr]
    except (AttributeError, ValueError):
        raise InputError(
            f"Invalid date {date!r}. Write it with its year first, as 20261201 or 2026-12-01."
        ) from None


def _download(client: PoliteClient, files: Sequence[RemoteFile], folder: Path) -> None:
    transfers = [Transfer(file, folder / file.name) for file in files]
    pending = [transfer for transfer in transfers if not transfer.is_done()]
    size = sum(max(transfer.remote.size - transfer.received(), 0) for transfer in pending)
    if not pending:
        log.info("Nothing to download: all %d files are in %s.", len(files), folder)
        return
    log.info("%s to download, in %d of %d files.", decimal(size), len(pending), len(files))
    if size > (free := shutil.disk_usage(folder).free):
        raise InputError(
            f"{folder}: has {decimal(free)} free, and the download needs {decimal(size)}. "
            "Make room, or choose another folder."
        )
    with progress("Downloading", size) as advance, ThreadPoolExecutor(MAX_CONNECTIONS) as pool:
        try:
            for ended in as_completed([pool.submit(t.run, client, advance) for t in pending]):
                ended.result()
        finally:
            client.stopping.set()
