"""DuckDB against a standalone Spark cluster on loopback, one of whose two workers is killed."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pyspark

import wikiweave
from benchmarks.agreement import differences
from benchmarks.command import argument_parser
from wikiweave.cli.printing import print_table
from wikiweave.workspace.folder import open_workspace

LOOPBACK = "127.0.0.1"
KILLED_DURING = "cooccurrence"
CONFIGURATION = """
spark.ui.enabled false
spark.sql.shuffle.partitions 2
spark.master.rest.enabled false
"""


@contextmanager
def daemon(kind: str, *arguments: str) -> Iterator[psutil.Process]:
    launcher = Path(pyspark.__file__).parent / "bin" / "spark-class"
    command = launcher, f"org.apache.spark.deploy.{kind}", "--host", LOOPBACK, "--webui-port", "0"
    quiet = subprocess.DEVNULL
    with psutil.Popen([*command, *arguments], stdout=quiet, stderr=quiet) as process:
        try:
            yield process
        finally:
            kill_family(process)


def kill_family(process: psutil.Process) -> None:
    """As when a machine goes down: the worker, its executor and its Python processes."""
    with suppress(psutil.NoSuchProcess):
        for member in process, *process.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                member.send_signal(signal.SIGKILL)


def run_on_cluster(command: list[str], folder: Path, workspace: Path) -> None:
    (folder / "spark-defaults.conf").write_text(CONFIGURATION)
    home = str(Path(pyspark.__file__).parent)
    os.environ.update(SPARK_CONF_DIR=str(folder), SPARK_LOCAL_IP=LOOPBACK, SPARK_HOME=home)
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    master = f"spark://{LOOPBACK}:{port}"
    with ExitStack() as stack:
        stack.enter_context(daemon("master.Master", "--port", str(port)))
        doomed, _ = (
            stack.enter_context(
                daemon("worker.Worker", "-c", "1", "-d", str(folder / name), master)
            )
            for name in ("first", "second")
        )
        flags = "-w", str(workspace), "--engine", "spark", "--master", master
        run = stack.enter_context(subprocess.Popen([*command, *flags], stdout=subprocess.DEVNULL))
        while not any(workspace.glob(f"tables/{KILLED_DURING}/*/*/manifest.json")):
            if run.poll() is not None:
                sys.exit("The run ended before a worker could be killed.")
            time.sleep(0.2)
        print(
            f"Killing a worker and its {len(doomed.children(recursive=True))} processes", flush=True
        )
        kill_family(doomed)
        if run.wait():
            sys.exit(run.returncode)


def best_titles(workspace: Path) -> set[tuple[object, ...]]:
    columns = ["source_lang", "source_title", "target_lang", "target_title"]
    rows = wikiweave.read_alignments(workspace, top=1).select(columns).to_pylist()
    return {tuple(row.values()) for row in rows}


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--encoder", default="none")
    arguments = parser.parse_args()
    inputs = str(arguments.data / "slice"), "--encoder", arguments.encoder
    command = [sys.executable, "-m", "wikiweave", "run", *inputs]
    with TemporaryDirectory() as scratch:
        local, spark = Path(scratch) / "duckdb", Path(scratch) / "spark"
        started = time.monotonic()
        subprocess.run([*command, "-w", local], check=True, stdout=subprocess.DEVNULL)
        between = time.monotonic()
        run_on_cluster(command, Path(scratch), spark)
        seconds = {"DuckDB": between - started, "Spark": time.monotonic() - between}
        print_table(("engine", "seconds"), ((name, round(s)) for name, s in seconds.items()))
        unequal, ours, theirs = differences(local, spark), best_titles(local), best_titles(spark)
        print(f"{len(open_workspace(local).tables()):,} tables, with {len(unequal)} differences")
        print(
            *unequal, f"The same best title for {len(ours & theirs):,} of {len(ours):,}", sep="\n"
        )
        sys.exit(bool(unequal))


if __name__ == "__main__":
    main()
