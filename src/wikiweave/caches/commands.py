"""Listing and pruning the user's caches, and a workspace's leftovers."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from wikiweave.caches.items import CacheEntry, Item
from wikiweave.caches.leftovers import WORKSPACE_KINDS, workspace_items
from wikiweave.caches.user_cache import USER_KINDS, user_items
from wikiweave.corpus.downloads.stored import DOWNLOADS, download_lock, stored_downloads
from wikiweave.errors import InputError, require_at_least
from wikiweave.storage import cache_folder
from wikiweave.workspace.builds import Builds
from wikiweave.workspace.folder import locked_builds


@dataclass(frozen=True, kw_only=True)
class CacheInfo:
    folder: Path
    entries: list[CacheEntry]
    size: int


@dataclass(frozen=True, kw_only=True)
class PruneResult:
    deleted: list[CacheEntry]
    kept: list[CacheEntry]
    """Those that are too recent."""
    freed: int
    dry_run: bool


def cache_info(workspace: str | Path | None = None) -> CacheInfo:
    """The user's caches, and the downloads and tables that no build of `workspace` needs."""
    with _items(workspace, lock=False) as items:
        entries = [item.entry() for item in items]
    return CacheInfo(folder=cache_folder(), entries=entries, size=sum(e.size for e in entries))


def prune_cache(
    workspace: str | Path | None = None,
    *,
    only: str | Sequence[str] = (),
    older_than: float = 30,
    dry_run: bool = False,
) -> PruneResult:
    """Delete what `cache_info` lists, if it is obsolete or unused for `older_than` days.

    `only` names the kinds to prune. Recent entries stay, so an interrupted command can resume.
    """
    require_at_least(0, older_than=older_than)
    kinds = _checked_kinds(only, workspace)
    deleted, kept = [], []
    with _items(workspace, lock=not dry_run) as items:
        for item in (item for item in items if item.kind in kinds):
            entry = item.entry()
            if entry.obsolete or entry.age_days >= older_than:
                deleted.append(entry)
                if not dry_run:
                    item.delete()
            else:
                kept.append(entry)
    freed = sum(entry.size for entry in deleted)
    return PruneResult(deleted=deleted, kept=kept, freed=freed, dry_run=dry_run)


def _checked_kinds(only: str | Sequence[str], workspace: str | Path | None) -> Sequence[str]:
    known = (*USER_KINDS, *WORKSPACE_KINDS)
    named = only.split(",") if isinstance(only, str) else only
    kinds = [kind.strip().lower() for kind in named]
    for kind in kinds:
        if kind not in known:
            raise InputError(f"Unknown kind {kind!r}. Choose from {', '.join(known)}.")
        if kind in WORKSPACE_KINDS and workspace is None:
            raise InputError(f"Pruning {kind} needs a workspace. Name it with -w.")
    return kinds or known


@contextmanager
def _items(workspace: str | Path | None, *, lock: bool) -> Iterator[list[Item]]:
    with ExitStack() as locks:
        items = list(user_items(cache_folder()))
        if workspace is not None:
            root = Path(workspace)
            # A workspace whose first download was interrupted has no tables yet.
            if not ((root / "tables").is_dir() or stored_downloads(root / DOWNLOADS)):
                raise InputError(f"{root}: is not a workspace. Check the path.")
            if lock and (root / DOWNLOADS).is_dir():
                locks.enter_context(download_lock(root / DOWNLOADS))
            builds = (
                locks.enter_context(locked_builds(root, create=True)) if lock else Builds.of(root)
            )
            items += workspace_items(builds)
        yield items
