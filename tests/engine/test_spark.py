import os
import shutil
import subprocess
import sys

import pytest

import wikiweave
from benchmarks.agreement import differences
from tests.dumps import write

# For tables of a few rows, Spark's own defaults spend most of the time on starting up.
CONFIGURATION = """
spark.master local[2]
spark.ui.enabled false
spark.sql.shuffle.partitions 2
spark.sql.adaptive.enabled false
spark.sql.codegen.wholeStage false
spark.driver.extraJavaOptions -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
"""
WITHOUT_DUCKDB = "import duckdb; del duckdb.connect; import wikiweave.__main__"


@pytest.mark.skipif(not shutil.which("java"), reason="Spark needs Java")
def test_spark_and_duckdb_give_the_same_tables_and_titles(sample_workspace, tmp_path):
    (tmp_path / "spark-defaults.conf").write_text(CONFIGURATION)
    settings = {"SPARK_CONF_DIR": str(tmp_path), "SPARK_LOCAL_IP": "127.0.0.1"}
    name, flags = "my [ws] 100%", ["--encoder", "none", "--engine", "spark"]
    command = [sys.executable, "-c", WITHOUT_DUCKDB, "run", "--sample", "-w", name, *flags]
    done = subprocess.run(
        command,
        cwd=tmp_path,
        env=os.environ | settings,
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0, done.stderr
    assert "at local[2]" in done.stderr
    assert differences(sample_workspace, tmp_path / name) == []


@pytest.mark.parametrize("version", [None, "1.8.0_402", "11.0.2"])
def test_without_java_17_nothing_is_built(version, cli, tmp_path, monkeypatch):
    if version:
        java = write(tmp_path / "bin" / "java", f"#!/bin/sh\necho 'java version \"{version}\"' >&2")
        java.chmod(0o755)
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    printed = cli("build", *wikiweave.sample_inputs(), "-w", tmp_path / "ws", "--engine", "spark")
    assert printed.is_refusal("needs Java 17", tmp_path)
    assert not (tmp_path / "ws").exists()


def test_a_master_without_spark_is_refused(cli, own_workspace):
    printed = cli("sections", "align", "-w", own_workspace, "--master", "yarn")
    assert printed.is_refusal("--engine spark")
