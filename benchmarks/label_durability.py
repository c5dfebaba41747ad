"""Labels on a server of several workers: through kills, and from one worker to the others."""

import asyncio
import random
import subprocess
import time
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

import aiohttp
import httpx
import psutil

from benchmarks.servers import kill_all, running
from wikiweave.sections.labels.store import LabelStore

LABELLERS = 20
WORKERS = 2
GIVE_UP_SECONDS = 30


def label(title: str, answer: str, labeller: str) -> dict[str, object]:
    question = {"source_lang": "en", "source_title": title, "target_lang": "es"}
    return question | {"target_titles": [answer], "labeller": labeller}


def labels_through_kills(workspace: Path, kills: int) -> tuple[int, int]:
    """How many labels were acknowledged, and how many of those were lost."""
    acknowledged, chance = set[str](), random.Random(0)
    for _ in range(kills):
        with running("wikiweave", "serve", "-w", workspace, "--workers", WORKERS) as (url, server):
            acknowledged |= asyncio.run(_label_until_killed(url, server, chance.uniform(1, 2)))
    stored = {judgement.source_title for judgement in LabelStore(workspace).history()}
    return len(acknowledged), len(acknowledged - stored)


async def _label_until_killed(url: str, server: subprocess.Popen[str], seconds: float) -> set[str]:
    """One worker is killed first, and then all. Returns the titles that were acknowledged."""
    acknowledged = set[str]()

    async def labeller(session: aiohttp.ClientSession, name: str) -> None:
        for number in count():
            if server.poll() is not None:
                return
            title = f"{server.pid} {name} {number}"
            with suppress(aiohttp.ClientConnectionError, aiohttp.ClientPayloadError):
                async with session.post("/api/v1/labels", json=label(title, "Historia", name)):
                    acknowledged.add(title)

    async def kill() -> None:
        while not acknowledged:
            await asyncio.sleep(0.05)
        await asyncio.sleep(seconds)
        next(worker for worker, ports in _clients_by_worker(server).items() if ports).kill()
        await asyncio.sleep(seconds)
        kill_all(server)

    async with aiohttp.ClientSession(url, raise_for_status=True) as session:
        await asyncio.gather(kill(), *(labeller(session, f"person {n}") for n in range(LABELLERS)))
    return acknowledged


def seconds_until_served(workspace: Path, labels: int) -> list[float]:
    """For each label, from its acknowledgement until every worker has answered with it."""
    lookup, waits = "/api/v1/lookup?title=History&from=en&to=es&top=1", []
    with (
        running("wikiweave", "serve", "-w", workspace, "--workers", WORKERS) as (url, server),
        ExitStack() as stack,
    ):
        # A connection stays with its worker. While the others are paused, one must accept it.
        workers, clients = _workers(server), []
        for worker in workers:
            for other in (other for other in workers if other != worker):
                other.suspend()
            clients.append(httpx.Client(base_url=url, trust_env=False, timeout=GIVE_UP_SECONDS))
            stack.enter_context(clients[-1]).get(lookup)
            for other in workers:
                other.resume()
        for number in range(labels):
            answer = f"Respuesta {number}."
            writer = clients[number % WORKERS]
            writer.post("/api/v1/labels", json=label("History", answer, "a")).raise_for_status()
            started = time.perf_counter()
            while not all([answer in client.get(lookup).text for client in clients]):  # noqa: C419
                if time.perf_counter() - started > GIVE_UP_SECONDS:
                    raise TimeoutError("A worker does not serve the new label.")
            waits.append(time.perf_counter() - started)
        if sum(map(bool, _clients_by_worker(server).values())) < WORKERS:
            raise RuntimeError("Not every worker was asked.")
    return waits


def _workers(server: subprocess.Popen[str]) -> list[psutil.Process]:
    return [
        child for child in psutil.Process(server.pid).children() if child.net_connections("tcp")
    ]


def _clients_by_worker(server: subprocess.Popen[str]) -> dict[psutil.Process, list[int]]:
    return {
        w: [c.raddr.port for c in w.net_connections("tcp") if c.raddr] for w in _workers(server)
    }
