"""Aligning a workspace's section titles: which stages run, and in what order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from wikiweave.engine.choice import EngineName, open_engine
from wikiweave.engine.local import Engine
from wikiweave.errors import first_few
from wikiweave.progress import log
from wikiweave.sections.labels import Label, read_label_file
from wikiweave.sections.ranking.wikis import PIVOTS
from wikiweave.sections.results import aligned_pairs
from wikiweave.sections.settings import (
    LOCAL,
    MAX_TITLES,
    PAPER,
    WHOLE_WORKSPACE,
    WORD_VECTORS,
    Inference,
    Preset,
    Settings,
)
from wikiweave.sections.stages import paper, scoring, user_labels
from wikiweave.sections.stages.answers import write_answers
from wikiweave.sections.stages.statistics import count_titles, encode_titles
from wikiweave.sections.stages.stored import first_pass_pairs
from wikiweave.vectors.encoders import Encoder
from wikiweave.vectors.models import LABSE
from wikiweave.workspace.folder import WorkspaceUpdate
from wikiweave.workspace.pairs import (
    Pair,
    chosen_pairs,
    languages_of,
    pair_name,
    pair_of,
    unordered,
)

NO_LABELS = "none"


@dataclass(frozen=True)
class AlignedPair:
    source_lang: str
    target_lang: str
    titles: int
    """The source titles that have candidates."""


@dataclass(frozen=True)
class Request:
    """What a user asked for, checked before any long work starts."""

    settings: Settings
    encoder: Encoder | None
    labels: Sequence[Label] | None
    """None keeps the workspace's own."""

    @classmethod
    def of(
        cls,
        encoder: str | Path | None = None,
        preset: str | None = None,
        inference: str | None = None,
        labels: str | Path | None = None,
        earlier: Settings | None = None,
        max_titles: int | None = None,
    ) -> "Request":
        """What is not given stays as in the `earlier` settings, unless the preset changes."""
        preset = preset or (earlier.preset if earlier and not encoder else "default")
        if preset == PAPER and encoder:
            log.warning("The paper's method uses word vectors, so the encoder is not used.")
        if earlier and earlier.preset == preset:
            if not (encoder or inference) and earlier.encoder != LABSE:
                log.info("Aligning as before, with %s.", earlier.flags)
            encoder, inference = encoder or earlier.encoder, inference or earlier.inference
        if max_titles is None:
            max_titles = earlier.max_titles if earlier else MAX_TITLES
            if max_titles != MAX_TITLES:
                log.info("Keeping --max-titles %d.", max_titles)
        chosen = None if preset == PAPER else Encoder(encoder)
        settings = Settings(
            preset=preset,
            inference=inference or ("global" if preset == PAPER else LOCAL),
            encoder=chosen.name if chosen else WORD_VECTORS,
            max_titles=max_titles,
        )
        if labels is None:
            return cls(settings, chosen, None)
        return cls(
            settings, chosen, [] if str(labels).lower() == NO_LABELS else read_label_file(labels)
        )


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
    neural extra is installed. The workspace keeps its encoder, preset, inference, labels and
    `max_titles` until others are given. `labels="none"` drops the labels. Those made in `serve`
    are always used. A wiki with over `max_titles` titles has its rarest ranked only when asked for.
    """
    with (
        open_engine(engine, master, jobs, memory) as runner,
        runner.updating(workspace, publish=publish) as ws,
    ):
        chosen = chosen_pairs(ws, pairs)
        request = Request.of(encoder, preset, inference, labels, Settings.find(ws), max_titles)
        return align_tables(ws, runner, request, chosen)


def align_tables(
    ws: WorkspaceUpdate, engine: Engine, request: Request, pairs: Sequence[Pair]
) -> list[AlignedPair]:
    ws.require_whole([*ws.tables("sections"), *ws.tables("links")])
    _warn_of_new_pairs(ws, pairs)
    if request.labels is not None:
        user_labels.store_labels(ws, request.labels)
    user_labels.store_editors_labels(ws)
    settings = gather_evidence(ws, engine, request, pairs)
    _warn_of_unrelated_wikis(ws, pairs, settings)
    if request.labels:
        user_labels.report_unusable(ws, request.labels, pairs)
    elif kept := ws.find("labels", WHOLE_WORKSPACE):
        rows = kept.manifest.rows
        log.info("Using the %d labels given earlier. `--labels none` drops them.", rows)
    ranked = with_synonyms(pairs)
    scoring.choose_model(ws, engine, settings, ranked)
    scoring.score_locally(ws, engine, settings, ranked)
    _forget(ws, "global_scores")
    if settings.inference != LOCAL:
        scoring.score_globally(ws, engine, settings, ranked)
    write_answers(ws, engine, ranked)
    _warn_of_stale_pairs(ws)
    counts = {pair: ws.table("alignments", pair_name(*pair)).manifest.counts for pair in pairs}
    return [AlignedPair(*pair, counts[pair]["titles"].get("aligned", 0)) for pair in pairs]


def gather_evidence(
    ws: WorkspaceUpdate, engine: Engine, request: Request, pairs: Sequence[Pair]
) -> Settings:
    """Run the stages that need no model."""
    if request.encoder is None:
        _forget(ws, "nearest")
        count_titles(ws, engine, pairs, request.settings.max_titles)
        paper.measure_sections(ws, engine, pairs)
        paper.compare_sections(ws, engine, pairs)
        return request.settings
    _forget(ws, *paper.TABLES)
    by_size = sorted(ws.languages, key=lambda lang: -ws.table("sections", lang).manifest.rows)
    # Two more than a pair needs, since its own languages cannot serve.
    settings = replace(request.settings, hubs=by_size[: PIVOTS + 2])
    legs = first_pass_pairs(settings.hubs, pairs)
    count_titles(ws, engine, legs, settings.max_titles)
    encode_titles(ws, engine, request.encoder, languages_of(legs))
    scoring.find_nearest_titles(ws, engine, legs)
    return settings


def with_synonyms(pairs: Sequence[Pair]) -> list[Pair]:
    return [*pairs, *((lang, lang) for lang in languages_of(pairs))]


def _forget(ws: WorkspaceUpdate, *names: str) -> None:
    for table in [table for name in names for table in ws.tables(name)]:
        ws.forget(table)


def _warn_of_new_pairs(ws: WorkspaceUpdate, pairs: Sequence[Pair]) -> None:
    """All pairs of many wikis cost a hundred times as much as their hubs."""
    earlier = {pair_of(table.shard) for table in ws.tables("alignments")}
    known, every = set(languages_of(earlier)), len(ws.languages) * (len(ws.languages) - 1)
    if len(pairs) == every and any(known >= set(pair) for pair in set(pairs) - earlier):
        log.warning(
            "Aligning all %d pairs, where %d were aligned before. For fewer, repeat --pairs.",
            *(every, len(earlier)),
        )


def _warn_of_stale_pairs(ws: WorkspaceUpdate) -> None:
    stale = ws.stale_tables(by_version=False)
    if others := ["-".join(pair) for pair, t in aligned_pairs(ws).items() if t.key in stale]:
        log.warning(
            "Other pairs keep their earlier answers: %s. Until they are aligned again they cannot "
            "explain, rank unseen titles or export vectors.",
            first_few(others),
        )


def _warn_of_unrelated_wikis(
    ws: WorkspaceUpdate, pairs: Sequence[Pair], settings: Settings
) -> None:
    unrelated = [
        f"{a}-{b}"
        for a, b in unordered(pairs)
        if not ws.table("cooccurrence", pair_name(a, b)).manifest.rows
    ]
    if unrelated:
        log.warning(
            "%s: no article with sections is known in both languages, so %s. "
            "A concept table that covers both would help.",
            first_few(unrelated),
            "nothing is aligned" if settings.preset == PAPER else "only titles are compared",
        )
