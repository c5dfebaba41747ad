"""Choosing an engine by name."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, get_args

from wikiweave.engine.local import Engine
from wikiweave.errors import InputError

EngineName = Literal["duckdb", "spark"]


@contextmanager
def open_engine(
    name: EngineName, master: str | None, jobs: int | None, memory: str | int | None
) -> Iterator[Engine]:
    if name not in get_args(EngineName):
        raise InputError(f"No engine {name!r}. Choose from {', '.join(get_args(EngineName))}.")
    if name == "spark":
        from wikiweave.engine.spark import SparkEngine
        from wikiweave.engine.spark_session import LazySession

        with LazySession(master, jobs, memory) as session:
            yield SparkEngine(session)
    elif master:
        raise InputError(f"--master {master} is for Spark. Add --engine spark.")
    else:
        yield Engine(jobs, memory)
