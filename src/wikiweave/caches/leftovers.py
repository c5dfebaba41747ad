"""A workspace's downloads and tables that none of its kept builds needs."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from wikiweave.caches.items import (
    FINGERPRINT,
    Item,
    is_scratch,
    matching,
    table_files,
    whole_tree,
)
from wikiweave.corpus.downloads.stored import DOWNLOADS, StoredDownload, stored_downloads
from wikiweave.errors import InputError
from wikiweave.progress import log
from wikiweave.workspace.builds import Builds
from wikiweave.workspace.table import Table
from wikiweave.workspace.versions import STAGE_VERSIONS

WORKSPACE_KINDS = ("downloads", "tables")


def workspace_items(builds: Builds) -> Iterator[Item]:
    yield from _unused_downloads(builds)
    kept = builds.kept_tables
    for table in map(Table, matching(builds.root / "tables", f"*/*/{FINGERPRINT}")):
        # Tables without a stage version hold labels, which cannot be made again.
        is_unused = table.name in STAGE_VERSIONS and table.id not in kept
        if is_unused and (files := table_files(table.folder)):
            yield Item("tables", table.name, table.folder, files)
    for folder in filter(is_scratch, matching(builds.root, ".*")):
        yield Item("tables", "temporary files", folder, list(whole_tree(folder)))


def _unused_downloads(builds: Builds) -> Iterator[Item]:
    folder = builds.root / DOWNLOADS
    if folder.is_symlink():
        log.warning("%s: is a link, which other workspaces may share, so it is skipped.", folder)
        return
    if not (downloads := stored_downloads(folder)):
        return
    try:
        inputs = _input_names(builds)
    except InputError as error:
        log.warning("Downloads are skipped, as a build's inputs are unknown. %s", error)
        return
    used = defaultdict(list)
    for download in downloads:
        if download.path.name in inputs:
            used[download.wiki].append(download)
    for download in downloads:
        if download not in used[download.wiki]:
            obsolete = any(_replaces(other, download) for other in used[download.wiki])
            yield Item("downloads", download.path.name, download.path, download.files, obsolete)


def _replaces(new: StoredDownload, old: StoredDownload) -> bool:
    """An older dump that was fetched later was asked for by date, and is still wanted."""
    return new.date > old.date and new.written >= old.written


def _input_names(builds: Builds) -> set[str]:
    """File names rather than paths, which change when a workspace is moved."""
    tables = (Table(builds.root / "tables" / table_id) for table_id in builds.kept_tables)
    params = [table.manifest.recipe.params for table in tables]
    return {re.split(r"[/\\]", text)[-1] for text in _strings(params)}


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from _strings(part)
