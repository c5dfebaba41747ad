"""`build` and `sections align`, each followed by the report, which their packages cannot import."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from pathlib import Path
from typing import ParamSpec, TypeVar

from wikiweave.corpus import build
from wikiweave.pipeline.report.page import write_report
from wikiweave.sections.alignment import align
from wikiweave.workspace.builds import Builds
from wikiweave.workspace.folder import Workspace

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def _reported(command: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    @wraps(command)
    def reported(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        result = command(*args, **kwargs)
        given = signature(command).bind(*args, **kwargs).arguments
        builds, publish = Builds.of(Path(given["workspace"])), given.get("publish", True)
        write_report(Workspace(builds.root, builds.start_of_update(publish)), publish)
        return result

    return reported


build_corpus = _reported(build.build_corpus)
align_sections = _reported(align.align_sections)
