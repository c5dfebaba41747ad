"""`cache …`"""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

import wikiweave
from wikiweave.cli.options import JsonFlag, listed
from wikiweave.cli.printing import print_json, print_table

app = App(name="cache", help="See and free the disk space of caches and old downloads.")

OptionalWorkspaceFlag = Annotated[
    Path | None,
    Parameter(
        name=["--workspace", "-w"],
        help="Also the downloads and tables that no build of this workspace needs.",
    ),
]


@app.command
def info(*, workspace: OptionalWorkspaceFlag = None, as_json: JsonFlag = False) -> None:
    """List what can be deleted, with its size and age."""
    found = wikiweave.cache_info(workspace)
    if as_json:
        print_json(found)
        return
    _print_entries(found.entries)
    print(f"{_size(found.size)} in all. The cache folder is {found.folder}")


@app.command
def prune(
    *,
    workspace: OptionalWorkspaceFlag = None,
    only: str | None = None,
    older_than: float = 30,
    dry_run: bool = False,
    as_json: JsonFlag = False,
) -> None:
    """Delete what `cache info` lists, if it is obsolete or has not been used for a while.

    Parameters
    ----------
    only
        The kinds to prune: vectors, articles, anchors, worklists, tasks, senses, downloads, tables.
    older_than
        Days without use. 0 deletes everything, even an interrupted download or build.
    dry_run
        Show what would be deleted, and delete nothing.
    """
    result = wikiweave.prune_cache(
        workspace, only=listed(only), older_than=older_than, dry_run=dry_run
    )
    if as_json:
        print_json(result)
        return
    _print_entries(result.deleted)
    print(f"{'Would free' if dry_run else 'Freed'} {_size(result.freed)}.")
    if result.kept:
        size = _size(sum(entry.size for entry in result.kept))
        print(f"{size} was used recently, and stays. --older-than 0 deletes that too.")


def _print_entries(entries: Sequence["wikiweave.CacheEntry"]) -> None:
    """A row for each name, since a build can leave thousands of tables."""
    groups = defaultdict(list)
    for entry in entries:
        groups[entry.kind, entry.name + (" (obsolete)" if entry.obsolete else "")].append(entry)
    rows = [
        (*key, len(group), sum(e.size for e in group) / 1e6, int(min(e.age_days for e in group)))
        for key, group in groups.items()
    ]
    if rows:
        print_table(("kind", "name", "entries", "MB", "days unused"), rows, digits=1)
        print()


def _size(size: int) -> str:
    from rich.filesize import decimal

    return decimal(size)
