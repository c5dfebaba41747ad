"""The stages that give pairs of titles their probabilities: first pass, model, local, global."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.engine.local import Engine
from wikiweave.engine.parts import Stage, TableJob
from wikiweave.sections.labels import answers_of
from wikiweave.sections.ranking.global_model import LEAST_PROBABILITY, inferred_by_component
from wikiweave.sections.ranking.lexicon import covering_titles
from wikiweave.sections.ranking.model import Model, describer
from wikiweave.sections.ranking.nearest import find_nearest
from wikiweave.sections.settings import LOCAL, WHOLE_WORKSPACE, Settings
from wikiweave.sections.stages.stored import SCORE_SCHEMA, StoredWikis, read_model, read_scores
from wikiweave.sections.stages.user_labels import label_tables, stored_labels
from wikiweave.sections.training import LabelledWikis, fit_model, with_learned_rules
from wikiweave.workspace.folder import WorkspaceUpdate
from wikiweave.workspace.pairs import Pair, languages_of, pair_name
from wikiweave.workspace.table import Table, Tally

NEAREST_SCHEMA = pa.schema(
    dict.fromkeys(("source", "target"), pa.int64())
    | dict.fromkeys(("cosine", "spread", "score"), pa.float32())
)
MODEL_SCHEMA = pa.schema({"json": pa.string()})
GLOBAL_SCHEMA = SCORE_SCHEMA.append(pa.field("pair", pa.string()))


def find_nearest_titles(ws: WorkspaceUpdate, engine: Engine, pairs: Sequence[Pair]) -> None:
    jobs = []
    for pair in pairs:
        stored = StoredWikis.for_first_pass(ws, pair)
        work = _work(ws, pair)
        shard, memory = (stored, pair), stored.memory_for(pair)
        jobs.append(TableJob(pair_name(*pair), shard, stored.tables, {}, work, memory))
    engine.run_stage(ws, Stage("nearest", "Finding candidates", _nearest, NEAREST_SCHEMA, jobs))


def choose_model(
    ws: WorkspaceUpdate, engine: Engine, settings: Settings, pairs: Sequence[Pair]
) -> None:
    """The shipped model, with more trees if the workspace has labels."""
    labels = label_tables(ws)
    if labels and settings.inference == LOCAL:
        # Other pairs teach nothing, and a change to one of them should not change the model.
        taught = {label.pair for label in stored_labels(labels)}
        taught |= {(lang, lang) for lang in languages_of(taught)}
        pairs = [pair for pair in pairs if pair in taught]
    stored = StoredWikis.for_ranking(ws, settings, pairs) if labels else StoredWikis({})
    job = TableJob(
        WHOLE_WORKSPACE,
        _Lessons(settings, stored, pairs, labels),
        [*labels, *stored.tables],
        asdict(settings),
    )
    engine.run_stage(
        ws,
        Stage("model", "Learning from the labels" if labels else "", _model, MODEL_SCHEMA, [job]),
    )


def score_locally(
    ws: WorkspaceUpdate, engine: Engine, settings: Settings, pairs: Sequence[Pair]
) -> None:
    jobs, model = [], ws.table("model", WHOLE_WORKSPACE)
    for pair in pairs:
        stored = StoredWikis.for_ranking(ws, settings, [pair])
        shard = _Ranking(settings.preset, stored, pair, model)
        work, memory = _work(ws, pair), stored.memory_for(pair)
        jobs.append(TableJob(pair_name(*pair), shard, [model, *stored.tables], {}, work, memory))
    engine.run_stage(
        ws, Stage("local_scores", "Ranking candidates", _local_scores, SCORE_SCHEMA, jobs)
    )


def score_globally(
    ws: WorkspaceUpdate, engine: Engine, settings: Settings, pairs: Sequence[Pair]
) -> None:
    shard = _Graph(
        settings.inference,
        {pair: ws.table("local_scores", pair_name(*pair)) for pair in pairs},
        [ws.table("titles", lang) for lang in languages_of(pairs)],
        ws.table("model", WHOLE_WORKSPACE),
    )
    job = TableJob(WHOLE_WORKSPACE, shard, [shard.model, *shard.local.values()])
    engine.run_stage(
        ws,
        Stage(
            "global_scores", "Inferring all pairs together", _global_scores, GLOBAL_SCHEMA, [job]
        ),
    )


@dataclass(frozen=True)
class _Lessons:
    settings: Settings
    stored: StoredWikis
    pairs: Sequence[Pair]
    labels: Sequence[Table]


@dataclass(frozen=True)
class _Ranking:
    preset: str
    stored: StoredWikis
    pair: Pair
    model: Table


@dataclass(frozen=True)
class _Graph:
    inference: str
    local: Mapping[Pair, Table]
    titles: Sequence[Table]
    model: Table


def _work(ws: WorkspaceUpdate, pair: Pair) -> int:
    return 1 + ws.table("titles", pair[0]).manifest.rows


def _nearest(shard: tuple[StoredWikis, Pair], tally: Tally) -> Iterator[pa.RecordBatch]:
    wikis, (source, target) = shard[0].load(), shard[1]
    counts = wikis.cooccurrence(source, target)
    for found in find_nearest(wikis.lexicon(source), wikis.lexicon(target), counts):
        yield pa.record_batch(vars(found), schema=NEAREST_SCHEMA)


def _model(shard: _Lessons, tally: Tally) -> Iterator[pa.RecordBatch]:
    model, inference = Model.shipped(shard.settings), shard.settings.inference
    if shard.labels:
        answers = answers_of(stored_labels(shard.labels))
        labelled = LabelledWikis(shard.stored.load(), shard.settings.preset, shard.pairs, answers)
        tuned = fit_model([labelled], start=model)
        model = with_learned_rules(tuned, [labelled], inference, start=model)
    yield pa.record_batch([[model.to_json()]], schema=MODEL_SCHEMA)


def _local_scores(shard: _Ranking, tally: Tally) -> Iterator[pa.RecordBatch]:
    trees = read_model(shard.model).trees_for(shard.pair)
    for rows in describer(shard.preset, shard.pair)(shard.stored.load(), shard.pair, None):
        yield pa.record_batch(list(trees.scores(rows).columns), schema=SCORE_SCHEMA)


def _global_scores(shard: _Graph, tally: Tally) -> Iterator[pa.RecordBatch]:
    rules = read_model(shard.model).rules[shard.inference]
    is_source = {
        table.shard: covering_titles(table.read(["articles"])["articles"].to_numpy())
        for table in shard.titles
    }
    # Titles are stored commonest first, so the sources are the first rows.
    is_likely = pc.field("probability") >= np.float32(LEAST_PROBABILITY)
    local = {
        pair: read_scores(table, is_likely & (pc.field("source") < int(is_source[pair[0]].sum())))
        for pair, table in shard.local.items()
    }
    for pair, scores in inferred_by_component(local, is_source, rules):
        names = pa.repeat(pair_name(*pair), len(scores))
        yield pa.record_batch([*scores.columns, names], schema=GLOBAL_SCHEMA)
