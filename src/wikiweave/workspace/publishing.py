"""Switching readers to a build that is already made."""

from dataclasses import dataclass
from pathlib import Path

from wikiweave.errors import InputError
from wikiweave.workspace.folder import WorkspaceUpdate, locked_builds


@dataclass(frozen=True)
class Publication:
    languages: list[str]
    changed_tables: int


def publish_build(workspace: str | Path, *, previous: bool = False) -> Publication:
    """Publish the build that `publish=False` made, or go back to the `previous` one.

    The build that it replaces becomes the previous one, so going back twice changes nothing.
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
        build = WorkspaceUpdate(builds.root, chosen)
        for table in build.tables():
            table.parts()  # Refuses a damaged table.
        builds.publish(chosen)
        builds.prune()
        return Publication(build.languages, len(set(chosen) - set(builds.current)))
