"""What every benchmark's command line has."""

import argparse
import logging
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--data",
        type=_existing_folder,
        default=os.environ.get("WIKIWEAVE_DATA", "../shared/data"),
        help="the real data; by default $WIKIWEAVE_DATA, or ../shared/data",
    )
    return parser


def print_parts(parts: Iterable[Callable[[T], None]], benchmark: T) -> None:
    """Each prints its table, under its docstring."""
    for part in parts:
        print(part.__doc__, flush=True)
        part(benchmark)
        print(flush=True)


def show_progress() -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("wikiweave").setLevel(logging.INFO)


def _existing_folder(name: str) -> Path:
    if not Path(name).is_dir():
        raise argparse.ArgumentTypeError(f"{name} is not a folder. Set WIKIWEAVE_DATA.")
    return Path(name)
