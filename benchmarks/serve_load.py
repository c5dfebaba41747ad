"""The server under load: lookups while people label, and labels through kills."""

import asyncio
import html
import os
import random
import re
import shutil
import time
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote, urlencode

import aiohttp
import numpy as np
import uvloop
from fastapi import FastAPI

import wikiweave
from benchmarks.command import argument_parser, show_progress
from benchmarks.label_durability import (
    LABELLERS,
    WORKERS,
    labels_through_kills,
    seconds_until_served,
)
from benchmarks.servers import running
from benchmarks.systems import LAST_RELEASE, Checkout
from wikiweave.cli.printing import print_table
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.workspace.folder import open_workspace

CLIENTS = 16
KILLS = 5
WARM_UP_SECONDS = 8
# Several times as fast as a person.
SECONDS_FOR_AN_ANSWER = 2
LANGUAGES = ("en", "es", "fr", "ja")
HEADER = "server", "route", "requests a second", "median ms", "p99 ms", "labels"

empty_app = FastAPI()


@empty_app.get("/")
async def nothing() -> dict[str, str]:
    return {}


async def timed_requests(url: str, paths: Sequence[str], end: float) -> list[float]:
    """Each client asks again as soon as it is answered."""
    waits, upcoming = [], cycle(paths)

    async def client(session: aiohttp.ClientSession) -> None:
        while (start := time.perf_counter()) < end:
            async with session.get(next(upcoming)) as response:
                await response.read()
            waits.append(time.perf_counter() - start)

    async with aiohttp.ClientSession(url, raise_for_status=True) as session:
        await asyncio.gather(*(client(session) for _ in range(CLIENTS)))
    return waits


async def label_on_the_pages(url: str, person: int, end: float) -> int:
    """Returns the number of answers."""
    source, target = random.Random(person).sample(LANGUAGES, 2)
    cookie, answers = {"Cookie": f"wikiweave_labeller=person{person}"}, 0
    await asyncio.sleep(person / LABELLERS * SECONDS_FOR_AN_ANSWER)
    async with aiohttp.ClientSession(url, headers=cookie, raise_for_status=True) as session:
        page = await (await session.get(f"/label?from={source}&to={target}")).text()
        while time.perf_counter() < end:
            title = html.unescape(re.findall(r'name="title" value="(.*?)"', page)[0])
            form = {"source": source, "target": target, "title": title, "verdict": "translation"}
            page = await (await session.post("/label/answer", data=form | {"answers": "A"})).text()
            answers += 1
            await asyncio.sleep(SECONDS_FOR_AN_ANSWER)
    return answers


async def load(url: str, paths: Sequence[str], seconds: float, people: int) -> tuple[object, ...]:
    end = time.perf_counter() + seconds
    labelling = (label_on_the_pages(url, person, end) for person in range(people))
    waits, *answers = await asyncio.gather(timed_requests(url, paths, end), *labelling)
    quantiles = map(float, 1000 * np.quantile(waits, [0.5, 0.99]))
    return round(len(waits) / seconds), *quantiles, sum(answers)


def measured(url: str, paths: Sequence[str], seconds: float, people: int) -> tuple[object, ...]:
    uvloop.run(load(url, paths, WARM_UP_SECONDS, people))
    return uvloop.run(load(url, paths, seconds, people))


def routes_of(workspace: Path) -> dict[str, list[str]]:
    table, chance = TitleIndex(open_workspace(workspace)), random.Random(0)
    titles = {lang: [usage.title for usage in table.usages(lang).values()] for lang in LANGUAGES}
    pairs = (chance.sample(LANGUAGES, 2) for _ in range(20_000))
    asked = [(a, b, chance.choice(titles[a])) for a, b in pairs]
    return {
        "lookup": [
            f"/api/v1/lookup?{urlencode({'title': t, 'from': a, 'to': b})}" for a, b, t in asked
        ],
        "cxserver's titles": [
            f"/v2/suggest/sections/titles/{a}/{b}?titles={quote(title)}" for a, b, title in asked
        ],
    }


def rows_of(
    name: str, checkout: Checkout, built: Path, seconds: float, *flags: object
) -> list[tuple[object, ...]]:
    """On a copy, which takes the labels."""
    with TemporaryDirectory(dir=built.parent) as folder:
        workspace = shutil.copytree(built, Path(folder) / "ws")
        serve = "wikiweave", "serve", "-w", workspace, *flags
        with running(*serve, PYTHONPATH=str(checkout.source)) as (url, _):
            return [
                (name, route, *measured(url, paths, seconds, LABELLERS))
                for route, paths in routes_of(workspace).items()
            ]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--work", type=Path, default=Path("build/serve-load"))
    parser.add_argument("--seconds", type=float, default=15)
    parser.add_argument("--skip-release", action="store_true")
    given = parser.parse_args()
    show_progress()
    ours, built, seconds = Checkout(), given.work / "slice", given.seconds
    wikiweave.run(given.data / "slice", built, encoder="none")
    rows = rows_of("default", ours, built, seconds)
    flags = "--workers", WORKERS, "--access-log", given.work / "access.log"
    rows += rows_of(f"{WORKERS} workers and an access log", ours, built, seconds, *flags)
    if not given.skip_release:
        release, built = (
            Checkout.of_release(LAST_RELEASE, given.work / "release"),
            given.work / "old",
        )
        release.command("run", given.data / "slice", "-w", built, "--encoder", "none")
        rows += rows_of("the last release", release, built, seconds)
    with running("uvicorn", "benchmarks.serve_load:empty_app", "--no-access-log") as (url, _):
        rows.append(("FastAPI doing nothing", "", *measured(url, ["/"], seconds, 0)))
    print(
        f"{CLIENTS} clients and {LABELLERS} labellers share {os.cpu_count()} cores with the server"
    )
    print_table(HEADER, rows, digits=1)
    with TemporaryDirectory(dir=given.work) as folder:
        wikiweave.run(wikiweave.sample_inputs(), folder, encoder="none")
        acknowledged, lost = labels_through_kills(Path(folder), KILLS)
        slowest = 1000 * max(seconds_until_served(Path(folder), labels=200))
    print(f"\n{WORKERS} workers, killed {KILLS} times: {acknowledged:,} acknowledged, {lost} lost")
    print(f"Every worker served each of 200 new labels within {slowest:.0f} ms")


if __name__ == "__main__":
    main()
