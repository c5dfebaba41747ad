"""`python -m tests.tasks.stored_results NAME` archives a study and its task results."""

import os
import shutil
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.tasks.samples import write, write_untrained, write_xl_wsd

STORED = Path(__file__).with_name("stored")
WORKSPACE = Path(__file__).parents[1] / "promises/stored/workspace1-table1-labels1-run1.tar.xz"
STUDY = """
tasks = ["xl-wsd", "tatoeba", "bucc2018", "hipe2022"]
seeds = [1, 2]
data = "data"
out = "results"
settings = { epochs = 2, rate = 1 }
models.base = "example/tiny"
models.linked = { model = "example/tiny", train = { steps = 2, seed = 0, max_minutes = 9 } }
"""


def store(archive):
    """The model gets a hub name, because a folder is known by its path and its files' times."""
    os.environ |= {
        "HF_HUB_CACHE": str(Path("hub").resolve()),
        "HF_HUB_OFFLINE": "1",
        "WIKIWEAVE_CACHE": "../cache",
    }
    import wikiweave

    shutil.unpack_archive(WORKSPACE, filter="data")
    write(Path("hub/models--example--tiny/refs/main"), "0" * 40)
    shutil.copytree("base", f"hub/models--example--tiny/snapshots/{'0' * 40}")
    for writer in write_xl_wsd, write_untrained:
        writer(Path("kept/data"))
    # An archive keeps whole seconds exactly.
    for file in Path("kept/data").rglob("*"):
        os.utime(file, (1_700_000_000, 1_700_000_000))
    with chdir("kept"):
        wikiweave.run_study(write(Path("study.toml"), STUDY), workspace="../ws")
    for run in Path("kept/results/runs").iterdir():
        for name in "tensorboard", "examples":
            shutil.rmtree(run / name)
    shutil.make_archive(str(archive), "xztar", "kept")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        store(STORED / sys.argv[1])
