"""Starting Spark, or joining the application that is running."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from wikiweave.engine.memory import Budget
from wikiweave.engine.pool import worker_count
from wikiweave.errors import InputError, MissingExtraError
from wikiweave.progress import log

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

LEAST_JAVA = 17
LEAST_HEAP_MB = 512


class LazySession(ExitStack):
    """Checks at once that Spark can run, but starts it only when there is work for it."""

    def __init__(self, master: str | None, jobs: int | None, memory: str | int | None) -> None:
        super().__init__()
        _require_spark()
        cores = worker_count(jobs)
        self._settings = {"spark.ui.showConsoleProgress": "false"}
        # spark-submit has chosen a master, which a number of local cores must not replace.
        is_submitted = "PYSPARK_GATEWAY_PORT" in os.environ
        if master or (jobs and not is_submitted):
            self._settings["spark.master"] = master or f"local[{cores}]"
        if memory is not None:
            # The other half is for the Python workers.
            heap = f"{max(Budget.of(memory, cores).size >> 21, LEAST_HEAP_MB)}m"
            self._settings |= {"spark.driver.memory": heap, "spark.executor.memory": heap}

    @cached_property
    def session(self) -> "SparkSession":
        from pyspark import SparkContext
        from pyspark.sql import SparkSession

        # Spark warns of pandas, which none of the stages uses.
        warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
        with spark_failures("Spark did not start"):
            if SparkContext._active_spark_context is None:
                builder = SparkSession.builder.appName("wikiweave").config(map=dict(self._settings))
                self.callback(builder.getOrCreate().stop)
            session = SparkSession.builder.getOrCreate()
            log.info("Running on Spark %s, at %s", session.version, session.sparkContext.master)
        return session


@contextmanager
def spark_failures(context: str) -> Iterator[None]:
    """The root cause in a line, in place of Java's stack traces."""
    from py4j.protocol import Py4JError
    from pyspark.errors import PySparkException

    try:
        yield
    except (Py4JError, PySparkException, ConnectionError) as error:
        causes = re.findall(r"[\w.]+(?:Exception|Error): (.+)", str(error))
        cause = causes[-1] if causes else str(error).strip().partition("\n")[0]
        raise InputError(
            f"{context}: {cause[:500].rstrip('.')}. Check --master, Spark's configuration and its "
            "log, and that each worker has this wikiweave and the workspace. Finished work is kept."
        ) from error


def _require_spark() -> None:
    if not importlib.util.find_spec("pyspark"):
        raise MissingExtraError(
            "--engine spark needs the spark extra. "
            "Run pip install '.[spark]' in a clone of wikiweave."
        )
    home = os.environ.get("JAVA_HOME")
    java = shutil.which("java", path=Path(home) / "bin" if home else None)
    found = f"there is none {f'in JAVA_HOME, {home}' if home else 'on the PATH'}"
    if java:
        printed = subprocess.run([java, "-version"], capture_output=True, text=True).stderr
        version = re.search(r'version "(?:1\.)?(\d+)', printed)
        if version and int(version[1]) >= LEAST_JAVA:
            return
        found = f"{java} is Java {version[1]}" if version else f"{java} does not run"
    raise MissingExtraError(
        f"--engine spark needs Java {LEAST_JAVA} or later, and {found}. "
        "Install it, or set JAVA_HOME to it."
    )
