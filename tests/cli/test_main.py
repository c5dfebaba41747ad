import subprocess
import sys
import zipfile
from pathlib import Path

from tests.cli.processes import run_after
from wikiweave.storage import PACKAGE

ROOT = Path(__file__).parents[2]


def test_help_imports_nothing_heavy():
    heavy = "{'torch', 'duckdb', 'pyarrow', 'numpy'}"
    printed = run_after("", "--help", then=f"print(sorted({heavy} & set(sys.modules)))")
    assert "sections" in printed.stdout
    assert printed.stdout.endswith("[]\n")


def test_usage_errors_exit_2(cli, tmp_path):
    assert cli("info").is_refusal("--workspace")
    assert cli("run", "-w", tmp_path).is_refusal("No input")
    assert cli("build", "--jobs", 0, tmp_path, "-w", tmp_path).is_refusal("jobs is 0")
    assert cli("parse", tmp_path, "--lang", "klingon").is_refusal("Unknown Wikipedia language")
    assert cli("info", "-w", tmp_path).is_refusal("not a workspace")


def test_the_wheel_holds_every_file_of_the_package(tmp_path):
    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT]
    subprocess.run(command, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packed = set(wheel.namelist())
    files = [path for path in PACKAGE.rglob("*.*") if "__pycache__" not in path.parts]
    assert {path.relative_to(PACKAGE.parent).as_posix() for path in files} <= packed
