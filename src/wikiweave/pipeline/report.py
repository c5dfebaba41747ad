"""`report.html`: one self-contained page about a workspace."""

from dataclasses import dataclass
from itertools import permutations
from math import sqrt
from pathlib import Path
from typing import Any

import numpy as np

from wikiweave.corpus.info import CorpusInfo
from wikiweave.links.run_folder import LinkRun
from wikiweave.sections.titles.answers import MIN_CONFIDENT, EncoderTrust, Lookup
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.storage import replacing
from wikiweave.templates import render
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.pairs import Pair

TITLES_PER_PAIR = 15
MAX_LANGUAGES_SHOWN = 20
CURVE_POINTS = 100
CURVE_WIDTH, CURVE_HEIGHT = 560, 180


@dataclass(frozen=True)
class PairSummary:
    titles: int
    coverage: float
    """The share of the source wiki's sections whose title has a confident match."""
    commonest: list[tuple[int, Lookup]]


def write_report(path: Path, ws: Workspace, corpus: CorpusInfo, link_run: LinkRun | None) -> None:
    by_size = sorted(corpus.languages, key=lambda lang: -corpus.languages[lang].articles)
    shown = sorted(by_size[:MAX_LANGUAGES_SHOWN])
    index = TitleIndex(ws, tables_in_memory=2)
    pairs = {p: _summary(index, p) for p in permutations(shown, 2) if p in index.tables}
    vectors = ws.tables("title_vectors")
    page = render(
        "pipeline/report.html.jinja",
        {"share": "{:.0%}".format},
        name=ws.root.resolve().name,
        corpus=corpus,
        shown=shown,
        pairs=pairs,
        encoders=sorted({Path(t.manifest.recipe.params["encoder"]).name for t in vectors}),
        trust=_trust_by_language(index),
        confident_from=MIN_CONFIDENT,
        run=link_run,
        curve=_curve(link_run.losses) if link_run and len(link_run.losses) > 1 else None,
    )
    with replacing(path) as scratch:
        scratch.write_text(page, encoding="utf-8")


def _trust_by_language(index: TitleIndex) -> dict[str, tuple[str, EncoderTrust] | None]:
    """The partner that the encoder does best with, since a pair needs it to know both languages."""
    best: dict[str, tuple[str, EncoderTrust] | None] = {}
    for lang, partner in sorted(pair for pair in index.tables if pair[0] != pair[1]):
        tested, earlier = index.encoder_trust((lang, partner)), best.setdefault(lang, None)
        if tested and not (earlier and _at_least(earlier[1]) >= _at_least(tested)):
            best[lang] = partner, tested
    return best if index.ws.tables("encoder_trust") else {}


def _at_least(tested: EncoderTrust) -> float:
    """The low end of a rough 95% interval."""
    return tested.trust - 1 / sqrt(tested.probes)


def _summary(index: TitleIndex, pair: Pair) -> PairSummary:
    best = index.table(pair, top=1)
    articles = best["source_articles"].to_numpy()
    covered = articles[best["probability"].to_numpy() >= MIN_CONFIDENT].sum()
    commonest = best["source_title"][:TITLES_PER_PAIR].to_pylist()
    found = (Lookup.of(title, index.candidates(pair, title, top=3)) for title in commonest)
    lookups = list(zip(articles.tolist(), found, strict=False))
    sections = index.ws.table("headings", pair[0]).read(["articles"])["articles"].to_numpy().sum()
    return PairSummary(len(best), min(covered / max(sections, 1), 1), lookups)


def _curve(losses: list[float]) -> dict[str, Any]:
    """One batch's loss is noisy, so each point is the mean of a few steps."""
    count = min(CURVE_POINTS, max(len(losses) // 4, 2))
    means = np.array([chunk.mean() for chunk in np.array_split(np.array(losses), count)])
    low, high = np.floor(means.min()), np.floor(means.max()) + 1
    xs = np.linspace(0, CURVE_WIDTH, count)
    ys = CURVE_HEIGHT * (high - means) / (high - low)
    return {
        "width": CURVE_WIDTH,
        "height": CURVE_HEIGHT,
        "points": " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(xs, ys, strict=True)),
        "ticks": [(CURVE_HEIGHT * i / 4, f"{high - (high - low) * i / 4:g}") for i in range(5)],
        "first": means[0],
        "last": means[-1],
    }
