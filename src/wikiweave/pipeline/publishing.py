"""Switching readers to a build that is already made."""

from dataclasses import dataclass
from pathlib import Path

from wikiweave.corpus.info import dump_names
from wikiweave.corpus.losses import large_losses
from wikiweave.engine.local import Engine
from wikiweave.errors import InputError, first_few
from wikiweave.pipeline.report.page import report_path, write_report
from wikiweave.progress import log
from wikiweave.workspace.builds import Builds
from wikiweave.workspace.folder import Workspace, WorkspaceUpdate, locked_builds


@dataclass(frozen=True)
class Publication:
    languages: list[str]
    changed_tables: int
    dumps: dict[str, list[str]]


def publish_build(workspace: str | Path, *, previous: bool = False) -> Publication:
    """Publish the build that `publish=False` made, or go back to the `previous` one.

    The build that it replaces becomes the previous one, so going back again restores it.
    """
    with locked_builds(workspace) as builds:
        chosen = builds.previous if previous else builds.unpublished
        if not chosen and previous:
            raise InputError(f"{builds.root}: has no previous build to go back to.")
        if not chosen:
            raise InputError(
                f"{builds.root}: has no unpublished build. Make one with --no-publish, "
                "or go back to the previous build with --previous."
            )
        build = WorkspaceUpdate(builds, chosen, publish=True)
        build.require_whole(build.tables())
        losses = large_losses(build.served, build, Engine())
        builds.publish(chosen)
        builds.prune()
        _warn_of_losses(builds, build, losses, previous)
        write_report(build)
        if not previous:
            report_path(builds.root, published=False).unlink(missing_ok=True)
        dumps = {lang: dump_names(build, lang) for lang in build.languages}
        return Publication(build.languages, len({*chosen.tables} - {*builds.current.tables}), dumps)


def _warn_of_losses(builds: Builds, build: Workspace, losses: str, previous: bool) -> None:
    undo = "`wikiweave publish --previous` undoes this."
    if not previous and builds.base != builds.current.tables:
        log.warning("What was published while this build waited is no longer served. %s", undo)
    if lost := sorted({*Workspace(builds.root, builds.current).languages} - {*build.languages}):
        log.warning("This build lacks %s. %s", first_few(lost), undo)
    if losses:
        log.warning("%s %s", losses, undo)
    if stale := list(build.stale_tables()):
        log.warning("Out of date, until `wikiweave run` covers them: %s.", first_few(stale))
