"""The stages that give candidates their probabilities: the ranker, and then the global model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.engine.parts import Stage, TableJob
from wikiweave.sections.alignment.setup import WHOLE_WORKSPACE, RankingSetup
from wikiweave.sections.alignment.stored import SCORE_SCHEMA, StoredWikis, read_scores
from wikiweave.sections.labels.files import answers_of
from wikiweave.sections.labels.snapshot import TRAINING, labels_in
from wikiweave.sections.ranking.global_model import MIN_PROBABILITY, inferred_by_component
from wikiweave.sections.ranking.lexicon import covering_titles
from wikiweave.sections.ranking.training import LabelledWikis, train_ranker, with_learned_rules
from wikiweave.sections.settings import LOCAL
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.pairs import Pair, languages_of, pair_name
from wikiweave.workspace.table import Table, Tally

MODEL_SCHEMA = pa.schema({"json": pa.string()})
GLOBAL_SCHEMA = SCORE_SCHEMA.append(pa.field("pair", pa.string()))


@dataclass(frozen=True)
class _Scoring:
    setup: RankingSetup
    pairs: Sequence[Pair]
    stored: StoredWikis
    inputs: Sequence[Table]
    """Besides `stored`: the labels to train on, or the model and then any local scores."""


def model_stage(ws: Workspace, setup: RankingSetup, pairs: Sequence[Pair]) -> Stage[_Scoring]:
    """The bundled ranker, with more trees if the workspace has enough labels."""
    labels = ws.tables(TRAINING)
    if not labels or setup.settings.inference == LOCAL:
        # A change to a pair without labels should not change the ranker.
        labelled = {label.pair for label in labels_in(labels)}
        labelled |= {(lang, lang) for lang in languages_of(labelled)}
        pairs = [pair for pair in pairs if pair in labelled]
    shard = _Scoring(setup, pairs, setup.wikis(ws, pairs), labels)
    params = setup.settings.model_dump(exclude={"pairs"}) | {"hubs": setup.hubs}
    job = TableJob(WHOLE_WORKSPACE, shard, [*labels, *shard.stored.tables], params)
    return Stage("model", "Learning from the labels" if labels else "", _model, MODEL_SCHEMA, [job])


def local_stage(ws: Workspace, setup: RankingSetup, pairs: Sequence[Pair]) -> Stage[_Scoring]:
    jobs, model = [], ws.table("model", WHOLE_WORKSPACE)
    for pair in pairs:
        stored = setup.wikis(ws, [pair])
        jobs.append(stored.job(pair, _Scoring(setup, [pair], stored, [model]), model))
    return Stage("local_scores", "Ranking candidates", _local_scores, SCORE_SCHEMA, jobs)


def global_stage(ws: Workspace, setup: RankingSetup, pairs: Sequence[Pair]) -> Stage[_Scoring]:
    """Has no job under local inference."""
    local = [ws.table("local_scores", pair_name(*pair)) for pair in pairs]
    titles = StoredWikis.of(ws, {"titles": languages_of(pairs)})
    shard = _Scoring(setup, pairs, titles, [ws.table("model", WHOLE_WORKSPACE), *local])
    job = TableJob(WHOLE_WORKSPACE, shard, shard.inputs)
    jobs = [] if setup.settings.inference == LOCAL else [job]
    return Stage("global_scores", "Inferring all pairs together", _global, GLOBAL_SCHEMA, jobs)


def _model(shard: _Scoring, tally: Tally) -> Iterator[pa.RecordBatch]:
    setup, ranker = shard.setup, shard.setup.bundled_ranker()
    if shard.inputs:
        answers = answers_of(labels_in(shard.inputs))
        sets = [LabelledWikis(shard.stored.load(), setup.method.features, shard.pairs, answers)]
        tuned = train_ranker(sets, start=ranker)
        ranker = with_learned_rules(tuned, sets, setup.settings.inference, start=ranker)
    yield pa.record_batch([[ranker.to_json()]], schema=MODEL_SCHEMA)


def _local_scores(shard: _Scoring, tally: Tally) -> Iterator[pa.RecordBatch]:
    ranker, pair = shard.setup.stored_ranker(shard.inputs[0]), shard.pairs[0]
    for rows in shard.setup.method.features.for_pair(pair).rows(shard.stored.load(), pair, None):
        yield pa.record_batch(list(ranker.score(pair, rows).columns), schema=SCORE_SCHEMA)


def _global(shard: _Scoring, tally: Tally) -> Iterator[pa.RecordBatch]:
    model, *tables = shard.inputs
    rules = shard.setup.stored_ranker(model).rules[shard.setup.settings.inference]
    is_source = {
        table.shard: covering_titles(table.read(["articles"])["articles"].to_numpy())
        for table in shard.stored.tables
    }
    # Titles are stored commonest first, so the sources are the first rows.
    is_likely = pc.field("probability") >= np.float32(MIN_PROBABILITY)
    local = {
        pair: read_scores(table, is_likely & (pc.field("source") < int(is_source[pair[0]].sum())))
        for pair, table in zip(shard.pairs, tables, strict=True)
    }
    for pair, scores in inferred_by_component(local, is_source, rules):
        names = pa.repeat(pair_name(*pair), len(scores))
        yield pa.record_batch([*scores.columns, names], schema=GLOBAL_SCHEMA)
