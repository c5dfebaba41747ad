"""Two wikis' stored evidence, read in the direction that is being ranked."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from wikiweave.sections.evidence.dictionaries import dictionary_of
from wikiweave.sections.ranking.clues import NO_NAMES, PairClues
from wikiweave.sections.ranking.cooccurrence import Cooccurrence
from wikiweave.workspace.pairs import pair_name
from wikiweave.workspace.table import Table


def read_clues(tables: Mapping[str, Table], source: str, target: str) -> PairClues:
    shard, sides = _stored_as(source, target)

    def rows(name: str) -> pa.Table:
        return tables[f"{name}/{shard}"].read()

    keys = [tables[f"titles/{lang}"].read(["key"])["key"] for lang in (source, target)]
    names = rows("name_pairs").select([f"key_{sides[0]}", f"key_{sides[1]}", "weight"])
    return PairClues(
        _matched_titles(rows("section_matches"), dict(zip(sides, keys, strict=True))),
        names.rename_columns(NO_NAMES.names),
        read_dictionary(tables, source, target),
        rows("encoder_trust")["trust"][0].as_py(),
    )


def read_dictionary(tables: Mapping[str, Table], source: str, target: str) -> sparse.csr_array:
    shard, sides = _stored_as(source, target)
    from_names, from_texts = (
        dictionary_of(tables[f"{name}/{shard}"].read(), sides)
        for name in ("name_dictionary", "text_dictionary")
    )
    return from_names.maximum(from_texts)


def _stored_as(source: str, target: str) -> tuple[str, str]:
    """The pair's shard, and which side of its tables the source and the target are."""
    return pair_name(*sorted((source, target))), "ab" if source < target else "ba"


def _matched_titles(matches: pa.Table, keys: Mapping[str, pa.ChunkedArray]) -> Cooccurrence:
    """`keys` has the source's titles first. Rows name their titles, so others are passed over."""
    rows = {side: pc.index_in(matches[f"key_{side}"], keys[side].combine_chunks()) for side in keys}
    uses = {f"uses_{side}": matches[f"uses_{side}"] for side in keys}
    pairs = pa.table({**rows, **uses, "probability": matches["probability"]}).drop_null()
    measures = [("probability", "sum"), *((name, "max") for name in uses)]
    source, target, *values = pairs.group_by(list(keys), use_threads=False).aggregate(measures)
    names = "articles", "source_articles", "target_articles"
    columns = {name: np.asarray(own, np.float32) for name, own in zip(names, values, strict=True)}
    return Cooccurrence.of(np.asarray(source, np.int64), np.asarray(target, np.int64), columns)
