"""Run as a script: repeats a run, killing it just before it saves each new kind of file."""

import os
import signal
import sys
from pathlib import Path

import duckdb  # noqa: F401 - imported once here, and not in each child.
import xgboost  # noqa: F401

import wikiweave
from wikiweave.workspace.folder import open_workspace

root, dump = map(Path, sys.argv[1:])
journal, run, rename = root.parent / "kills.txt", wikiweave.run, Path.replace


def rename_or_die(scratch, path):
    kind = path.name if path.parent == root else f"{path.parents[2].name}/{path.name}"
    if kind not in journal.read_text().split():
        journal.write_text(f"{journal.read_text()} {kind}")
        os.kill(os.getpid(), signal.SIGKILL)
    return rename(scratch, path)


journal.write_text("")
served = open_workspace(root).tables()
while True:
    if not (child := os.fork()):
        Path.replace = rename_or_die
        run(dump, root, inference="global", jobs=1)
        os._exit(0)
    if (status := os.waitpid(child, 0)[1]) != signal.SIGKILL:
        sys.exit(os.waitstatus_to_exitcode(status))
    if not journal.read_text().endswith(("current.backup", "report.html")):
        assert open_workspace(root).tables() == served
        assert all(table.is_complete() for table in served)
