"""The stage that ranks every title's counterparts, for each ordered pair of languages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path

import numpy as np
import pyarrow as pa

from wikiweave.engine.local import Engine, Part
from wikiweave.errors import InputError
from wikiweave.languages import wiki_code
from wikiweave.progress import log, progress
from wikiweave.sections.evidence import PairTables
from wikiweave.sections.statistics import count_titles, encode_titles, pair_name
from wikiweave.vectors.encoders import NO_ENCODER, Encoder
from wikiweave.vectors.models import LABSE
from wikiweave.workspace.folder import WorkspaceUpdate, update_workspace
from wikiweave.workspace.recipe import PACKAGE, Recipe
from wikiweave.workspace.table import Tally

KEPT_CANDIDATES = 20
CODE = tuple(
    f"sections/{module}.py"
    for module in ("align", "candidates", "evidence", "features", "lexicon", "ranker")
)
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
class AlignedPair:
    source_lang: str
    target_lang: str
    titles: int


def align_sections(
    workspace: str | Path,
    *,
    encoder: str | None = None,
    pairs: Sequence[str] | None = None,
    jobs: int | None = None,
) -> list[AlignedPair]:
    """Align the level-2 titles of every pair of languages, or of `pairs` such as `en-es`.

    `encoder` is a sentence-transformers model or `none`. By default it is LaBSE where the
    neural extra is installed.
    """
    engine = Engine(jobs)
    with update_workspace(workspace) as ws:
        if len(ws.languages) < 2:
            raise InputError(
                f"{ws.root}: holds only {ws.languages[0]}, and aligning needs two languages. "
                "Add another wiki's dump with `wikiweave build`."
            )
        return align_tables(ws, engine, Encoder(encoder), pairs)


def align_tables(
    ws: WorkspaceUpdate, engine: Engine, encoder: Encoder, named_pairs: Sequence[str] | None = None
) -> list[AlignedPair]:
    pairs = _chosen_pairs(ws, named_pairs)
    count_titles(ws, engine, pairs)
    _warn_of_unrelated_wikis(ws, pairs)
    encode_titles(ws, encoder, sorted({source for source, _ in pairs}))
    ranker = shipped_ranker(encoder.name)
    unwritten: list[tuple[Part[_Shard], Recipe]] = []
    for source, target in pairs:
        tables = PairTables.of(ws, source, target)
        recipe = Recipe.of([*CODE, ranker], tables.tables)
        table = ws.plan("alignments", pair_name(source, target), recipe)
        if not table.is_complete():
            work = 1 + tables.source[0].manifest.rows
            unwritten.append((Part(table, 0, _Shard(tables, PACKAGE / ranker), work), recipe))
    parts = [part for part, _ in unwritten]
    with progress(f"Aligning {len(parts)} pairs", sum(part.work for part in parts)) as advance:
        engine.write_parts(_ranked, SCHEMA, parts, advance)
    for part, recipe in unwritten:
        part.table.finish(recipe)
    return [AlignedPair(s, t, ws.table("titles", s).manifest.rows) for s, t in pairs]


def shipped_ranker(encoder: str) -> str:
    """Encoders spread their cosines differently, so each kind has its own ranker."""
    kind = {LABSE: "labse", NO_ENCODER: "spelling"}.get(encoder, "other")
    return f"sections/rankers/{kind}.json"


def _chosen_pairs(ws: WorkspaceUpdate, named: Sequence[str] | None) -> list[tuple[str, str]]:
    if not named:
        return list(permutations(ws.languages, 2))
    pairs: set[tuple[str, str]] = set()
    for name in named:
        # Codes hold hyphens too, as in zh-yue-en.
        cuts = [at for at, character in enumerate(name) if character in "-:"]
        readings = [(wiki_code(name[:at]), wiki_code(name[at + 1 :])) for at in cuts]
        known = [(a, b) for a, b in readings if a != b and {a, b} <= set(ws.languages)]
        if not known:
            raise InputError(
                f"{ws.root}: has no pair {name!r}. Join two of {', '.join(ws.languages)}, "
                f"as in {'-'.join(ws.languages[:2])}."
            )
        pairs |= {known[0], known[0][::-1]}
    return sorted(pairs)


def _warn_of_unrelated_wikis(ws: WorkspaceUpdate, pairs: Sequence[tuple[str, str]]) -> None:
    unrelated = [
        f"{a}-{b}"
        for a, b in pairs
        if a < b and not ws.table("cooccurrence", pair_name(a, b)).manifest.rows
    ]
    if unrelated:
        log.warning(
            "%s: no article with sections is known in both languages, so only the titles "
            "themselves are compared. A concept table that covers both would help.",
            ", ".join(unrelated[:8]) + (", …" if len(unrelated) > 8 else ""),
        )


@dataclass(frozen=True)
class _Shard:
    tables: PairTables
    ranker: Path


def _ranked(shard: _Shard, tally: Tally) -> Iterator[pa.RecordBatch]:
    # XGBoost takes a second to import, which a run with nothing to do should not pay.
    from wikiweave.sections.candidates import find_candidates
    from wikiweave.sections.features import feature_matrix
    from wikiweave.sections.ranker import Ranker

    ranker, evidence = Ranker.load(shard.ranker), shard.tables.load()
    source, target = evidence.source, evidence.target
    keys, titles, target_titles = map(pa.array, (source.keys, source.titles, target.titles))
    if not len(target):
        tally["dropped"]["the target wiki has no titles"] += len(source)
    for pairs in find_candidates(evidence):
        probability = ranker.probabilities(feature_matrix(pairs))
        # Trees give many ties, which the nearer title wins.
        rank = pairs.rank_by(probability * (1 + 1e-5 * pairs.cosine.astype(np.float64)))
        kept = np.lexsort((rank, pairs.source))
        kept = kept[rank[kept] < KEPT_CANDIDATES]
        rows = pairs.source[kept]
        columns = [
            keys.take(rows),
            titles.take(rows),
            source.articles[rows].astype(np.int64),
            target_titles.take(pairs.target[kept]),
            probability[kept],
            (rank[kept] + 1).astype(np.int32),
        ]
        yield pa.record_batch(columns, schema=SCHEMA)
