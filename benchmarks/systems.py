"""Title aligners as a user runs them: this checkout, an earlier release, and an encoder alone."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import wikiweave
from wikiweave.languages import title_key
from wikiweave.sections.evaluation.metrics import Ranking
from wikiweave.vectors.encoders import Encoder
from wikiweave.workspace.pairs import Pair

LAST_RELEASE = "e880a51"
REPOSITORY = Path(__file__).parents[1]


@dataclass(frozen=True)
class Checkout:
    source: Path = REPOSITORY / "src"

    @classmethod
    def of_release(cls, revision: str, folder: Path) -> "Checkout":
        folder.mkdir(parents=True, exist_ok=True)
        packed = subprocess.check_output(["git", "-C", REPOSITORY, "archive", revision, "src"])
        subprocess.run(["tar", "-x", "-C", folder], input=packed, check=True)
        return cls(folder / "src")

    def command(self, *arguments: object) -> str:
        line = [sys.executable, "-m", "wikiweave", *map(str, arguments)]
        environment = os.environ | {"PYTHONPATH": str(self.source)}
        done = subprocess.run(line, env=environment, capture_output=True, text=True, check=False)
        if done.returncode:
            sys.exit(done.stderr)
        return done.stdout

    def seconds(self, *arguments: object) -> float:
        started = time.perf_counter()
        self.command(*arguments)
        return time.perf_counter() - started

    def lookup(self, workspace: Path, pair: Pair, titles: Sequence[str]) -> list[Ranking]:
        asked = workspace.with_name("asked.txt")
        asked.write_text("".join(f"{title}\n" for title in titles), encoding="utf-8")
        flags = "--input", asked, "--from", pair[0], "--to", pair[1], "-w", workspace, "--json"
        found = map(json.loads, self.command("sections", "lookup", *flags).splitlines())
        return [[(title_key(c["title"]), c["probability"]) for c in f["candidates"]] for f in found]


def nearest_by_cosine(
    encoder: Encoder, workspace: Path, pair: Pair, titles: Sequence[str]
) -> list[Ranking]:
    """Among the target wiki's level-2 titles."""
    rows = wikiweave.read_table(workspace, "sections", pair[1], columns=["level", "heading"])
    headings = sorted({r["heading"].lower() for r in rows.to_pylist() if r["level"] == 2} - {""})
    cosines = encoder.encode([title.lower() for title in titles]) @ encoder.encode(headings).T
    return [[(title_key(headings[row]), np.nan)] for row in cosines.argmax(axis=1)]
