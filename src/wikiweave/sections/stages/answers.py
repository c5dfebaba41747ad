"""The stage that writes what readers see: named candidates, with the user's labels first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.engine.local import Engine
from wikiweave.engine.parts import ROWS_PER_BATCH, Stage, TableJob
from wikiweave.languages import title_key
from wikiweave.sections.labelling.consensus import NO_TITLE
from wikiweave.sections.labels import Label
from wikiweave.sections.ranking.groups import Values, pair_codes
from wikiweave.sections.ranking.scores import Scores
from wikiweave.sections.results import answers_key
from wikiweave.sections.stages.stored import read_scores
from wikiweave.sections.stages.user_labels import label_tables, stored_labels
from wikiweave.vectors.arrays import Indices
from wikiweave.workspace.folder import WorkspaceUpdate
from wikiweave.workspace.pairs import Pair, pair_name
from wikiweave.workspace.table import Table, Tally

# Only a label is certain.
MOST_PROBABLE = 0.999
BYTES_PER_SCORE = 200
SCHEMA = pa.schema(
    {
        "source_key": pa.string(),
        "source_title": pa.string(),
        "source_articles": pa.int64(),
        "target_title": pa.string(),
        "probability": pa.float32(),
        "rank": pa.int32(),
    }
)


@dataclass(frozen=True)
class _Shard:
    pair: Pair
    titles: Sequence[Table]
    local: Table
    revisions: Sequence[Table]
    labels: Sequence[Table]
    refusals: Sequence[Table]


def write_answers(ws: WorkspaceUpdate, engine: Engine, pairs: Sequence[Pair]) -> None:
    """`alignments` for two languages, and `synonyms` for a language with itself."""
    jobs: dict[str, list[TableJob[_Shard]]] = {"alignments": [], "synonyms": []}
    for pair in pairs:
        titles = [ws.table("titles", lang) for lang in pair]
        local = ws.table("local_scores", pair_name(*pair))
        revisions, refusals = ws.tables("global_scores"), ws.tables("refusals")
        shard = _Shard(pair, titles, local, revisions, label_tables(ws), refusals)
        inputs, rows = [local, *revisions, *shard.labels, *refusals], local.manifest.rows
        name, shard_name = answers_key(pair)
        job = TableJob(shard_name, shard, inputs, work=1 + rows, memory=BYTES_PER_SCORE * rows)
        jobs[name].append(job)
    for name, own in jobs.items():
        engine.run_stage(ws, Stage(name, f"Writing the {name}", _answers, SCHEMA, own))


class _Titles:
    """A wiki's titles, and after them those that only labels have."""

    def __init__(self, table: Table, labelled: Sequence[str]) -> None:
        self.rows = table.read(["key", "title", "articles"])
        keys = pa.array(list(map(title_key, labelled)), pa.string())
        is_known = pc.is_in(keys, self.rows["key"].combine_chunks()).to_pylist()
        added: dict[str, str] = {}
        for title, known in zip(labelled, is_known, strict=True):
            if not known:
                added.setdefault(title_key(title), title)
        more = pa.table(
            [list(added), list(added.values()), [0] * len(added)], schema=self.rows.schema
        )
        self.rows = pa.concat_tables([self.rows, more]).combine_chunks()
        self.labelled = self.places(labelled)

    def places(self, titles: Sequence[str]) -> Indices:
        """-1 for an unknown title."""
        keys = pa.array(list(map(title_key, titles)), pa.string())
        found = pc.index_in(keys, self.rows["key"].combine_chunks())
        return np.asarray(found.fill_null(-1), np.int64)


def _answers(shard: _Shard, tally: Tally) -> Iterator[pa.RecordBatch]:
    scores = read_scores(shard.local)
    for table in shard.revisions:
        scores = scores.revised(read_scores(table, pc.field("pair") == pair_name(*shard.pair)))
    labels = [label for label in stored_labels(shard.labels) if label.pair == shard.pair]
    source = _Titles(shard.titles[0], [label.source_title for label in labels])
    target = _Titles(shard.titles[1], [label.target_title for label in labels])
    given = Scores(source.labelled, target.labelled, np.ones(len(labels), np.float32))
    guessed = scores[np.isnan(given.probability_of(scores.source, scores.target))]
    refusals = [label for label in stored_labels(shard.refusals) if label.pair == shard.pair]
    is_refused = _refused(guessed, refusals, source, target)
    tally["dropped"]["editors found the candidate wrong"] = int(is_refused.sum())
    guessed = guessed[~is_refused]
    both = Scores.joined([given, guessed])
    both.probability[len(given) :] = np.minimum(guessed.probability, MOST_PROBABLE)
    # A stable sort keeps a title's labels in the order of their file.
    scores = both[np.argsort(both.source, kind="stable")]
    aligned = tally["titles"]["aligned"] = int((scores.rank == 1).sum())
    tally["dropped"]["the title has no candidate"] = len(source.rows) - aligned
    for start in range(0, len(scores), 8 * ROWS_PER_BATCH):
        part = slice(start, start + 8 * ROWS_PER_BATCH)
        columns = [
            *source.rows.take(scores.source[part]).columns,
            target.rows["title"].take(scores.target[part]),
            scores.probability[part],
            scores.rank[part].astype(np.int32),
        ]
        yield from pa.table(columns, schema=SCHEMA).to_batches()


def _refused(scores: Scores, refusals: Sequence[Label], source: _Titles, target: _Titles) -> Values:
    sources = source.places([label.source_title for label in refusals])
    targets = target.places([label.target_title for label in refusals])
    has_none = np.array([label.target_title == NO_TITLE for label in refusals], bool)
    wrong = pair_codes(sources, targets)[(sources >= 0) & (targets >= 0)]
    is_wrong = np.isin(pair_codes(scores.source, scores.target), wrong)
    return is_wrong | np.isin(scores.source, sources[has_none])
