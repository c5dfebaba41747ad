"""The command in a process of its own, where nothing is imported yet."""

import subprocess
import sys


def run_after(setup, *arguments, then=""):
    code = f"""import sys
{setup}
from wikiweave.cli.main import exit_status
status = exit_status(sys.argv[1:])
{then}
sys.exit(status)"""
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)
