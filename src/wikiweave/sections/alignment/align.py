"""Aligning a workspace's section titles: which stages run, and in what order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wikiweave.engine.choice import EngineName, open_engine
from wikiweave.engine.local import Engine
from wikiweave.engine.parts import Stage
from wikiweave.engine.pool import keeping_workers
from wikiweave.errors import first_few
from wikiweave.progress import log
from wikiweave.sections.alignment.guesses import guess_stages, guess_tables, warn_of_stale_pairs
from wikiweave.sections.alignment.request import AlignRequest
from wikiweave.sections.alignment.scoring import global_stage, local_stage, model_stage
from wikiweave.sections.alignment.setup import METHODS, RankingSetup
from wikiweave.sections.labels.files import Label, report_unknown_titles
from wikiweave.sections.labels.snapshot import snapshot_labels
from wikiweave.sections.settings import AlignSettings, Inference, Preset
from wikiweave.workspace.folder import Workspace, WorkspaceUpdate
from wikiweave.workspace.pairs import Pair, languages_of, pair_name, require_two_wikis, unordered


@dataclass(frozen=True)
class AlignedPair:
    source_lang: str
    target_lang: str
    titles: int
    """The source titles that have candidates."""


def align_sections(
    workspace: str | Path,
    *,
    encoder: str | Path | None = None,
    labels: str | Path | None = None,
    preset: Preset | None = None,
    inference: Inference | None = None,
    pairs: str | Sequence[str] | None = None,
    max_titles: int | None = None,
    publish: bool = True,
    jobs: int | None = None,
    memory: str | int | None = None,
    engine: EngineName = "duckdb",
    master: str | None = None,
) -> list[AlignedPair]:
    """Align the level-2 titles of every pair of languages, or of `pairs` such as `en-es`.

    `encoder` is a sentence-transformers model or `none`. By default it is LaBSE where the
    neural extra is installed. The workspace keeps its encoder, preset, inference, pairs, labels and
    `max_titles` until others are given: `pairs="all"` and `labels="none"` reset those two. Labels
    made in `serve` are always used. A wiki's titles beyond `max_titles` are ranked when asked for.
    """
    with (
        open_engine(engine, master, jobs, memory) as runner,
        runner.updating(workspace, publish=publish) as ws,
    ):
        require_two_wikis(ws)
        given = {"encoder": encoder, "preset": preset, "inference": inference, "pairs": pairs}
        request = AlignRequest.of(ws, ws.languages, labels, max_titles=max_titles, **given)
        return align_tables(ws, runner, request)


def align_tables(ws: WorkspaceUpdate, engine: Engine, request: AlignRequest) -> list[AlignedPair]:
    """Store the request's settings and labels in the build, and align its pairs."""
    ws.require_whole([*ws.tables("sections"), *ws.tables("links")])
    ws.settings = request.settings.model_dump(mode="json")
    snapshot_labels(ws, request.labels)
    if not (pairs := request.pairs):
        log.warning("Not aligning, which needs two languages. Add another wiki's dump.")
        return []
    with keeping_workers():
        setup = gather_evidence(ws, engine, request.settings, pairs)
        for stage in _ranking_stages(ws, setup, with_synonyms(pairs)):
            engine.run_stage(ws, stage)
    return _outcome(ws, pairs, request.labels or [])


def gather_evidence(
    ws: WorkspaceUpdate, engine: Engine, settings: AlignSettings, pairs: Sequence[Pair]
) -> RankingSetup:
    """Run the stages that need no ranker."""
    unused = [name for p in METHODS if p != settings.preset for name in METHODS[p].own_tables]
    ws.forget(*(table for table in ws.tables() if table.name in (*unused, "global_scores")))
    hubs = METHODS[settings.preset].gather_evidence(ws, engine, settings, pairs)
    return RankingSetup(settings, hubs)


def _ranking_stages(
    ws: Workspace, setup: RankingSetup, pairs: Sequence[Pair]
) -> Iterator[Stage[Any]]:
    """Each is described only once those before it have run, as it reads their tables."""
    yield model_stage(ws, setup, pairs)
    yield local_stage(ws, setup, pairs)
    yield global_stage(ws, setup, pairs)
    yield from guess_stages(ws, pairs)


def with_synonyms(pairs: Sequence[Pair]) -> list[Pair]:
    return [*pairs, *((lang, lang) for lang in languages_of(pairs))]


def _outcome(ws: Workspace, pairs: Sequence[Pair], labels: Sequence[Label]) -> list[AlignedPair]:
    """How many titles each pair has, after a warning for whatever was left out."""
    tables = guess_tables(ws)
    warn_of_stale_pairs(ws, list(tables))
    if left_out := [lang for lang in ws.languages if (lang, lang) not in tables]:
        log.warning("Not aligning %s, which --pairs leaves out.", first_few(left_out))
    if empty := [
        code for code in languages_of(pairs) if not ws.table("titles", code).manifest.rows
    ]:
        log.warning("%s: has no section titles to align.", first_few(empty))
    titled = (pair for pair in unordered(pairs) if not set(pair) & set(empty))
    counts = {f"{a}-{b}": ws.table("cooccurrence", pair_name(a, b)) for a, b in titled}
    if unrelated := [name for name, table in counts.items() if not table.manifest.rows]:
        log.warning(
            "%s: no article with sections is known in both languages, so co-occurrence says "
            "nothing of their titles. A concept table that covers both would help.",
            first_few(unrelated),
        )
    if others := ["-".join(label.pair) for label in labels if label.pair not in tables]:
        named = first_few(sorted(set(others)))
        log.warning("Labels for pairs not aligned here (%d): %s", len(others), named)
    report_unknown_titles(ws, [label for label in labels if label.pair in tables])
    return [AlignedPair(*p, tables[p].manifest.counts["titles"].get("aligned", 0)) for p in pairs]
