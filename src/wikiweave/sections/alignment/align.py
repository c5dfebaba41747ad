"""Aligning a workspace's section titles: which stages run, and in what order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wikiweave.engine.choice import EngineName, open_engine
from wikiweave.engine.local import Engine
from wikiweave.engine.parts import Stage
from wikiweave.errors import first_few
from wikiweave.progress import log
from wikiweave.sections.alignment.guesses import guess_stages, guess_tables
from wikiweave.sections.alignment.request import AlignRequest, chosen_pairs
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
    """Store the request's settings and labels in the build, and align the pairs that it has."""
    ws.require_whole([*ws.tables("sections"), *ws.tables("links")])
    ws.settings = request.settings.model_dump(mode="json")
    snapshot_labels(ws, request.labels)
    if not (pairs := chosen_pairs(request.settings, ws.languages)):
        log.warning("Not aligning, which needs two languages. Add another wiki's dump.")
        return []
    setup = gather_evidence(ws, engine, request.settings, pairs)
    _warn_of_gaps(ws, pairs, request.labels or [])
    ws.forget(*ws.tables("global_scores"))
    for stage in _ranking_stages(ws, setup, with_synonyms(pairs)):
        engine.run_stage(ws, stage)
    warn_of_stale_pairs(ws, list(guess_tables(ws)))
    counts = {pair: ws.table("alignments", pair_name(*pair)).manifest.counts for pair in pairs}
    return [AlignedPair(*pair, counts[pair]["titles"].get("aligned", 0)) for pair in pairs]


def gather_evidence(
    ws: WorkspaceUpdate, engine: Engine, settings: AlignSettings, pairs: Sequence[Pair]
) -> RankingSetup:
    """Run the stages that need no ranker."""
    others = [method for preset, method in METHODS.items() if preset != settings.preset]
    ws.forget(*(table for m in others for name in m.own_tables for table in ws.tables(name)))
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


def stale_pairs(ws: Workspace, pairs: Sequence[Pair]) -> list[str]:
    """The names of those that were aligned before their corpus or the settings last changed."""
    stale = ws.stale_tables(by_version=False)
    return ["-".join(pair) for pair in pairs if f"alignments/{pair_name(*pair)}" in stale]


def warn_of_stale_pairs(ws: Workspace, pairs: Sequence[Pair]) -> None:
    if names := stale_pairs(ws, pairs):
        log.warning(
            "These pairs are out of date, and keep their earlier answers: %s. They cannot explain, "
            "rank unseen titles or export vectors until `wikiweave sections align` covers them, "
            "as it does with --pairs all.",
            first_few(names),
        )


def _warn_of_gaps(ws: Workspace, pairs: Sequence[Pair], labels: Sequence[Label]) -> None:
    if left_out := sorted({*ws.languages} - {*languages_of([*pairs, *guess_tables(ws)])}):
        log.warning("Not aligning %s, which --pairs leaves out.", first_few(left_out))
    counts = {f"{a}-{b}": ws.table("cooccurrence", pair_name(a, b)) for a, b in unordered(pairs)}
    if unrelated := [name for name, table in counts.items() if not table.manifest.rows]:
        log.warning(
            "%s: no article with sections is known in both languages, so co-occurrence says "
            "nothing of their titles. A concept table that covers both would help.",
            first_few(unrelated),
        )
    aligned = {*pairs, *guess_tables(ws)}
    if others := [label for label in labels if label.pair not in aligned]:
        named = sorted({"-".join(label.pair) for label in others})
        log.warning("Labels for pairs not aligned here (%d): %s", len(others), first_few(named))
    report_unknown_titles(ws, [label for label in labels if label.pair in aligned])
