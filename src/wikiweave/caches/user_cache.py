"""What the user's cache folder holds. Other programs' files may lie in it too."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from wikiweave.caches.items import (
    FINGERPRINT,
    Item,
    UnpackedArchive,
    matching,
    table_files,
    whole_tree,
)
from wikiweave.storage import UNFINISHED
from wikiweave.vectors.token_vectors import TABLE, TOKENIZER

USER_KINDS = ("vectors", "articles", "anchors", "worklists", "tasks", "senses")


def user_items(cache: Path) -> Iterator[Item]:
    yield from _vectors(cache / "vectors-1")
    yield from _articles(cache / "articles")
    for folder in matching(cache / "anchors-1", f"*/*/{FINGERPRINT}"):
        if files := table_files(folder):
            yield Item("anchors", folder.parent.name, folder, files, reads_count=True)
    for folder in matching(cache / "worklists-1", f"*/{FINGERPRINT}"):
        if files := table_files(folder):
            yield Item("worklists", folder.parent.name, folder, files, reads_count=True)
    for folder in matching(cache / "tasks-1", f"{FINGERPRINT}/"):
        name = next((path.name for path in matching(folder, "[!.]*")), "partly unpacked")
        yield UnpackedArchive("tasks", name, folder, list(whole_tree(folder)), reads_count=True)
    for pattern in (f"{FINGERPRINT}.npy", f"{UNFINISHED}*"):
        for file in matching(cache / "senses-1", pattern):
            yield Item("senses", "WSD features", file, [file], reads_count=True)


def _vectors(folder: Path) -> Iterator[Item]:
    for database in matching(folder, f"{FINGERPRINT}.sqlite"):
        note, name = database.with_suffix(".model"), f"unknown model {database.stem}"
        with suppress(FileNotFoundError):
            # A model folder's identity ends in a digest of its files.
            name = re.sub(f"@{FINGERPRINT}$", "", note.read_text("utf-8", "replace")) or name
        files = [database, *map(database.with_suffix, (".sqlite-journal", TABLE, TOKENIZER)), note]
        yield Item("vectors", name, database, files)


def _articles(folder: Path) -> Iterator[Item]:
    if files := [file for file in matching(folder, f"{FINGERPRINT}.json") if _is_article(file)]:
        yield Item("articles", "live articles", folder, files)


def _is_article(file: Path) -> bool:
    """The folder has a common name, so the content is checked as well."""
    with suppress(OSError), file.open("rb") as opened:
        return bool(
            re.match(rb'\{\s*"format": \d+,\s*("checksum": "\w+",\s*)?"title"', opened.read(96))
        )
    return False
