"""From wiki codes to verified files."""

import re
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import date as Date  # noqa: N812
from pathlib import Path
from tempfile import TemporaryDirectory

from wikiweave.corpus.build import add_inputs
from wikiweave.corpus.downloads.mirror import WIKIMEDIA, Mirror
from wikiweave.corpus.downloads.partners.choice import Partner, open_partners
from wikiweave.corpus.downloads.partners.excerpt import record_path
from wikiweave.corpus.downloads.stored import download_lock
from wikiweave.corpus.downloads.transfer import download_files
from wikiweave.corpus.inputs import find_inputs
from wikiweave.engine.choice import open_engine
from wikiweave.errors import InputError
from wikiweave.http_client import PoliteClient, checked_url
from wikiweave.languages import is_wiki_code, wiki_codes
from wikiweave.progress import progress

DUMP_BYTES_PER_ARTICLE = 1_000
"""Of a small wiki, whose articles a dry run cannot count."""


@dataclass(frozen=True, kw_only=True)
class Download:
    lang: str
    url: str
    path: Path
    size: int
    """In bytes. For a partner in a dry run, an estimate of what making its excerpt downloads."""


def fetch_dumps(
    wikis: str | Sequence[str],
    to: str | Path,
    *,
    partners: str | Sequence[str] = (),
    date: str | None = None,
    mirror: str | None = None,
    api_url: str | None = None,
    contact: str | None = None,
    access_token: str | None = None,
    dry_run: bool = False,
) -> list[Download]:
    """Download each wiki's articles, concepts and site facts. Repeat the call to resume.

    `wikis` are codes, or the sets `15` and `100`. Without a `date`, each wiki's newest complete
    run is taken. `contact` is the email address or page at which Wikimedia can reach you.
    Of `partners`, only the articles on the subjects of `wikis` are read, and a sample.
    `access_token` goes only to the Action API, where partners may be read from.
    """
    codes, day, folder = _checked_codes(wikis), checked_date(date), Path(to)
    others = checked_partners(partners, codes, api_url)
    with open_partners(
        others,
        folder,
        date=day,
        mirror=mirror,
        api_url=api_url,
        contact=contact,
        access_token=access_token,
    ) as opened:
        files = fetch_wikis(
            codes, folder, day, mirror, contact, langlinks=bool(others), dry_run=dry_run
        )
        if dry_run:
            return files + [_estimate(partner, files) for partner in opened]
        return files + (_fetch_excerpts(opened, files, folder) if opened else [])


def fetch_wikis(
    wikis: str | Sequence[str],
    folder: Path,
    date: str | None,
    mirror: str | None,
    contact: str | None,
    *,
    langlinks: bool,
    dry_run: bool = False,
) -> list[Download]:
    codes, root = _checked_codes(wikis), checked_url(mirror or WIKIMEDIA, "--mirror")
    with closing(PoliteClient(contact)) as client:
        server, files = Mirror(client, root), []
        with progress("Finding complete runs", len(codes)) as advance:
            for code in codes:
                files += [(code, file) for file in server.files_of(code, date, langlinks=langlinks)]
                advance(1)
        if not dry_run:
            with download_lock(folder):
                download_files(client, [file for _, file in files], folder)
    return [Download(lang=code, url=f.url, path=folder / f.name, size=f.size) for code, f in files]


def _estimate(partner: Partner, files: Sequence[Download]) -> Download:
    articles = sum(f.size for f in files if ".xml" in f.path.name) // DUMP_BYTES_PER_ARTICLE + 1
    route, size = partner.cheapest(articles, not any("langlinks" in f.path.name for f in files))
    path = record_path(partner.folder, route).with_suffix(".xml")
    return Download(lang=partner.lang, url=route.url, path=path, size=size)


def _fetch_excerpts(
    partners: Sequence[Partner], files: Sequence[Download], folder: Path
) -> list[Download]:
    """The wikis' subjects are read from a build of them, which is then thrown away."""
    with (
        TemporaryDirectory(prefix=".subjects-", dir=folder) as scratch,
        open_engine("duckdb", None, None, None) as engine,
        engine.updating(scratch, create=True) as ws,
    ):
        add_inputs(ws, engine, find_inputs([file.path for file in files]))
        records = [partner.fetch(ws, ws.languages) for partner in partners]
    return [
        Download(lang=record.lang, url=record.excerpt.url, path=path, size=path.stat().st_size)
        for record in records
        for path in (record.dump, record.path)
    ]


def checked_partners(
    partners: str | Sequence[str], wikis: Sequence[str], api_url: str | None
) -> list[str]:
    codes = _checked_codes(partners) if wiki_codes(partners) else []
    if api_url and not codes:
        raise InputError("--api-url says where partners are read from. Name them with --partners.")
    if both := [code for code in codes if code in wikis]:
        raise InputError(
            f"{both[0]} is named both as a wiki, to read whole, and as a partner, to read in "
            "part. Name it once."
        )
    return codes


def _checked_codes(wikis: str | Sequence[str]) -> list[str]:
    codes = wiki_codes(wikis)
    remedy = "Give codes such as ltg and lv, or the set 15 or 100."
    if not codes:
        raise InputError(f"No wiki was named. {remedy}")
    for code in codes:
        if not is_wiki_code(code):
            raise InputError(f"Unknown Wikipedia language {code!r}. {remedy}")
    return codes


def checked_date(date: str | None) -> str | None:
    if date is None or date.strip().lower() == "latest":
        return None
    found = re.fullmatch(r"(\d{4})(?:(\d\d)(\d\d)|[-/.](\d\d?)[-/.](\d\d?))", date.strip())
    try:
        return f"{Date(*(int(n) for n in found.groups() if n)):%Y%m%d}"  # type: ignore[union-attr]
    except (AttributeError, ValueError):
        raise InputError(
            f"Invalid date {date!r}. Write it with its year first, as 20261201 or 2026-12-01."
        ) from None
