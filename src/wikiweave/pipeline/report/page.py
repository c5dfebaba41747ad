"""Writing the report, as one self-contained page."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import numpy as np

from wikiweave.corpus.info import describe_corpus
from wikiweave.errors import InputError
from wikiweave.language_names import language_name
from wikiweave.links.run_folder import LinkRun, find_run
from wikiweave.pipeline.report import trust
from wikiweave.pipeline.report.problems import problems_of
from wikiweave.sections.titles.answers import MIN_CONFIDENT, Lookup
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.storage import replacing
from wikiweave.templates import render
from wikiweave.workspace.builds import Build
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.pairs import Pair, unordered

TITLES_PER_PAIR = 15
MAX_LANGUAGES_SHOWN = 20
MAX_PAIRS_GRADED = 400
CURVE_POINTS = 100
CURVE_WIDTH, CURVE_HEIGHT = 560, 180


@dataclass(frozen=True)
class PairSummary:
    titles: int
    coverage: float
    """The share of the source wiki's sections whose title has a confident match."""
    commonest: list[tuple[int, Lookup]]


def report_path(root: Path, published: bool) -> Path:
    return root / ("report.html" if published else "unpublished-report.html")


def write_report(ws: Workspace, published: bool = True, link_run: LinkRun | None = None) -> None:
    """Without a `link_run`, it shows the workspace's newest."""
    corpus, run = describe_corpus(ws), link_run or next(iter(finished_runs(ws.root)), None)
    # Damaged tables are named, and not read.
    whole = [table for table in ws.tables() if corpus.stale.get(table.key) != "damaged"]
    index = TitleIndex(Workspace(ws.root, Build([t.id for t in whole], ws.settings)), 2)
    by_size = sorted(corpus.languages, key=lambda lang: -corpus.languages[lang].articles)
    shown = sorted(by_size[:MAX_LANGUAGES_SHOWN], key=language_name)
    aligned = unordered(pair for pair in index.tables if pair[0] != pair[1])
    shared = {pair: trust.shared_articles(index.ws, pair) for pair in aligned}
    graded = sorted(aligned, key=lambda pair: shared[pair] or 0)[:MAX_PAIRS_GRADED]
    mapped = [(a, b) for a in shown for b in shown if a != b]
    summaries = _summaries(index, {*mapped, *graded, *((b, a) for a, b in graded)})
    grades = {
        pair: trust.PairTrust(shared[pair], index.encoder_trust(pair), max(coverages))
        for pair in reversed(graded)
        if (coverages := [summaries[p].coverage for p in (pair, pair[::-1]) if p in summaries])
    }
    finished = max((table.folder / "manifest.json").stat().st_mtime for table in whole)
    page = render(
        "pipeline/report/report.html.jinja",
        {"share": "{:.0%}".format, "named": language_name},
        name=ws.root.resolve().name,
        built=datetime.fromtimestamp(finished, UTC),
        encoder=_encoder_name(ws) if aligned else None,
        corpus=corpus,
        problems=problems_of(index, corpus, shared),
        shown=shown,
        pairs={pair: summaries[pair] for pair in mapped if pair in summaries},
        grades=grades,
        aligned=len(aligned),
        trust=trust.trust_by_language(index),
        limits=trust,
        confident_from=MIN_CONFIDENT,
        run=run,
        curve=_curve(run.losses) if run and len(run.losses) > 1 else None,
    )
    with replacing(report_path(ws.root, published)) as scratch:
        scratch.write_text(page, encoding="utf-8")


def finished_runs(root: Path) -> list[LinkRun]:
    """Newest first."""
    records = sorted((root / "runs").glob("*/run.json"), key=lambda path: -path.stat().st_mtime)
    runs = (find_run(record.parent) for record in records)
    return [run for run in runs if run and run.finished]


def _encoder_name(ws: Workspace) -> str:
    if ws.settings.get("preset") == "paper":
        return "none (the paper's word vectors)"
    name = Path(ws.settings.get("encoder") or "none").name
    return "none (titles are compared by their spelling)" if name == "none" else name


def _summaries(index: TitleIndex, pairs: set[Pair]) -> dict[Pair, PairSummary]:
    found = {}
    for pair in sorted(pairs & index.tables.keys()):
        # One of its tables may be damaged, which the report says.
        with suppress(InputError):
            found[pair] = _summary(index, pair)
    return found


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
