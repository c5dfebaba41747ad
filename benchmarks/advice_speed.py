"""How long an editor waits for a running server: comparing, recommending and a worklist."""

import os
import random
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import numpy as np

from benchmarks.command import argument_parser, show_progress
from benchmarks.matched_pairs import advisor_for, corpus_inputs
from benchmarks.servers import running
from benchmarks.systems import LAST_RELEASE, Checkout
from wikiweave.cli.printing import print_table
from wikiweave.workspace.folder import Workspace

SOURCE, TARGET, SMALL_WIKI = "en", "es", "fur"
Waits = dict[str, list[float]]


@contextmanager
def client_of(checkout: Checkout, workspace: Path) -> Iterator[httpx.Client]:
    """The server has an empty cache, so that it has seen no article."""
    command = "wikiweave", "serve", "-w", workspace
    with (
        TemporaryDirectory() as cache,
        running(*command, PYTHONPATH=str(checkout.source), WIKIWEAVE_CACHE=cache) as (url, _),
        httpx.Client(base_url=url, timeout=None, trust_env=False) as client,
    ):
        yield client


def seconds(client: httpx.Client, path: str, query: dict[str, str]) -> float:
    """Until the answer is whole."""
    started = time.perf_counter()
    while client.get(path, params=query).raise_for_status().status_code == 202:
        time.sleep(1)
    return time.perf_counter() - started


def shared_articles(ws: Workspace) -> list[str]:
    """The source's titles of the subjects that both wikis have, in a fixed random order."""
    ours, theirs = (ws.table("articles", lang).read().to_pylist() for lang in (SOURCE, TARGET))
    concepts = {row["concept"] for row in theirs} - {None}
    titles = [row["title"] for row in ours if row["concept"] in concepts]
    return random.Random(0).sample(titles, len(titles))


def advice_waits(
    checkout: Checkout, workspace: Path, titles: Sequence[str], count: int, batch: int
) -> Waits:
    """No two questions are about the same article."""
    started, unseen, waits = time.perf_counter(), iter(titles[batch:]), Waits()
    questions = {"compare": {"to": TARGET}, "recommend": {"lang": TARGET}}
    with client_of(checkout, workspace) as client:
        waits["starting"] = [time.perf_counter() - started]
        for _ in range(count):
            for name, query in questions.items():
                asked = {"article": next(unseen), "from": SOURCE, **query}
                for turn in ("first", "repeated"):
                    wait = seconds(client, f"/api/v1/{name}", asked)
                    waits.setdefault(f"{name}, {turn}", []).append(wait)
        route, asked = f"/v2/suggest/sections/{SOURCE}/{TARGET}", "|".join(titles[:batch])
        waits[f"cxserver, {batch} articles"] = [seconds(client, route, {"titles": asked})]
    return waits


def print_waits(name: str, waits: Waits) -> None:
    rows = [
        (question, len(own), *np.quantile(own, [0.5, 0.9, 1]).tolist())
        for question, own in waits.items()
    ]
    print_table((name, "times", "median s", "p90 s", "longest s"), rows, digits=2)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--work", type=Path, default=Path("build/section-matching"))
    parser.add_argument("--encoder", help="by default LaBSE")
    parser.add_argument("--articles", type=int, default=40, help="to compare, and to recommend for")
    parser.add_argument("--batch", type=int, default=50, help="articles for cxserver's route")
    parser.add_argument("--release-articles", type=int, default=3, help="each takes minutes")
    parser.add_argument("--skip-release", action="store_true")
    parser.add_argument("--skip-worklist", action="store_true")
    given = parser.parse_args()
    show_progress()
    ws = advisor_for("test", given.data, given.work, given.encoder).ws
    titles = shared_articles(ws)
    waits = advice_waits(Checkout(), ws.root, titles, given.articles, given.batch)
    if not given.skip_worklist:
        linked = advisor_for("small", given.data, given.work, given.encoder).ws.root
        with client_of(Checkout(), linked) as client:
            wait = seconds(client, "/api/v1/worklist", {"lang": SMALL_WIKI})
        waits[f"worklist of {SMALL_WIKI}"] = [wait]
    print(f"From {SOURCE} to {TARGET}, on {os.cpu_count()} cores")
    print_waits("this checkout", waits)
    if not given.skip_release:
        release = Checkout.of_release(LAST_RELEASE, given.work / "release")
        root, flags = given.work / "release" / "slice", ["--encoder", ws.settings["encoder"]]
        release.command("run", *corpus_inputs("slice", given.data), "-w", root, *flags)
        waits = advice_waits(release, root, titles, given.release_articles, given.batch)
        print_waits("the last release", waits)


if __name__ == "__main__":
    main()
