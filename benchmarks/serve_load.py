"""The server under load: lookups beside a route that does nothing, and labels through a kill."""

import asyncio
import os
import random
import re
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count, cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote, urlencode

import aiohttp
import numpy as np
from fastapi import FastAPI

import wikiweave
from benchmarks.command import argument_parser, show_progress
from wikiweave.cli.printing import print_table
from wikiweave.sections.labels.store import LabelStore
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.workspace.folder import open_workspace

CLIENTS = 16
LABELLERS = 20
KILLS = 5
LANGUAGES = ("en", "es", "fr", "ja")

empty_app = FastAPI()


@empty_app.get("/")
def nothing() -> dict[str, str]:
    return {}


@contextmanager
def running(*arguments: object, **environment: str) -> Iterator[tuple[str, subprocess.Popen[str]]]:
    """A server's address and its process."""
    command = [sys.executable, "-m", *map(str, arguments), "--port", "0"]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, env=os.environ | environment
    ) as process:
        try:
            addresses = (re.search(r"http://[\d.:]+", line) for line in process.stderr)
            url = next(filter(None, addresses))[0]
            # A full pipe would stop the server.
            threading.Thread(target=_discard, args=[process.stderr], daemon=True).start()
            yield url, process
        finally:
            process.kill()


def _discard(lines: Iterable[str]) -> None:
    with suppress(ValueError):  # The pipe is closed once the server has ended.
        deque(lines, maxlen=0)


async def timed_requests(url: str, paths: Sequence[str], seconds: float) -> list[float]:
    """Each client asks again as soon as it is answered."""
    waits, upcoming, end = [], cycle(paths), time.perf_counter() + seconds

    async def client(session: aiohttp.ClientSession) -> None:
        while (start := time.perf_counter()) < end:
            async with session.get(next(upcoming)) as response:
                await response.read()
            waits.append(time.perf_counter() - start)

    async with aiohttp.ClientSession(url, raise_for_status=True) as session:
        await asyncio.gather(*(client(session) for _ in range(CLIENTS)))
    return waits


def load_row(name: str, url: str, paths: Sequence[str], seconds: float) -> tuple[object, ...]:
    asyncio.run(timed_requests(url, paths, 2))
    waits = asyncio.run(timed_requests(url, paths, seconds))
    return name, round(len(waits) / seconds), *map(float, 1000 * np.quantile(waits, [0.5, 0.99]))


def print_lookups(workspace: Path, seconds: float) -> None:
    table, chance = TitleIndex(open_workspace(workspace)), random.Random(0)
    titles = {lang: [usage.title for usage in table.usages(lang).values()] for lang in LANGUAGES}
    pairs = (chance.sample(LANGUAGES, 2) for _ in range(20_000))
    asked = [(a, b, chance.choice(titles[a])) for a, b in pairs]
    routes = {
        "/api/v1/lookup": [
            "/api/v1/lookup?" + urlencode({"title": title, "from": a, "to": b})
            for a, b, title in asked
        ],
        "cxserver's titles route": [
            f"/v2/suggest/sections/titles/{a}/{b}?titles={quote(title)}" for a, b, title in asked
        ],
    }
    with running("wikiweave", "serve", "-w", workspace) as (url, _):
        rows = [load_row(name, url, paths, seconds) for name, paths in routes.items()]
    with running("uvicorn", "benchmarks.serve_load:empty_app", "--no-access-log") as (url, _):
        rows.append(load_row("FastAPI doing nothing", url, ["/"], seconds))
    print(f"{CLIENTS} clients for {seconds:g} s, on {os.cpu_count()} cores shared with the server")
    print_table(("route", "requests a second", "median ms", "p99 ms"), rows, digits=1)


async def label_until_killed(url: str, server: subprocess.Popen[str], seconds: float) -> set[str]:
    """The titles of the labels that were acknowledged."""
    acknowledged = set[str]()

    async def labeller(session: aiohttp.ClientSession, name: str) -> None:
        with suppress(aiohttp.ClientConnectionError, aiohttp.ClientPayloadError):
            for number in count():
                title = f"{server.pid} {name} {number}"
                answer = {"source_lang": "en", "source_title": title, "labeller": name}
                answer |= {"target_lang": "es", "target_titles": ["Historia"]}
                async with session.post("/api/v1/labels", json=answer):
                    acknowledged.add(title)

    async with aiohttp.ClientSession(url, raise_for_status=True) as session:
        asyncio.get_running_loop().call_later(seconds, server.kill)
        await asyncio.gather(*(labeller(session, f"labeller {n}") for n in range(LABELLERS)))
    return acknowledged


def labels_through_kills(workspace: Path, kills: int) -> tuple[int, int]:
    """How many labels were acknowledged, and how many of those were lost."""
    acknowledged, chance = set[str](), random.Random(0)
    for _ in range(kills):
        with running("wikiweave", "serve", "-w", workspace) as (url, server):
            acknowledged |= asyncio.run(label_until_killed(url, server, chance.uniform(1, 3)))
    stored = {judgement.source_title for judgement in LabelStore(workspace).history()}
    return len(acknowledged), len(acknowledged - stored)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--work", type=Path, default=Path("build/serve-load"))
    parser.add_argument("--seconds", type=float, default=15)
    arguments = parser.parse_args()
    show_progress()
    wikiweave.run(arguments.data / "slice", arguments.work, encoder="none")
    print_lookups(arguments.work, arguments.seconds)
    with TemporaryDirectory(dir=arguments.work) as folder:
        wikiweave.run(wikiweave.sample_inputs(), folder, encoder="none")
        acknowledged, lost = labels_through_kills(Path(folder), KILLS)
    print(f"\n{LABELLERS} labellers, {KILLS} kills: {acknowledged:,} acknowledged, {lost} lost")


if __name__ == "__main__":
    main()
