import os

import pyarrow as pa
import pytest
import sqlglot

from wikiweave.engine.duckdb_queries import statements
from wikiweave.engine.local import Engine
from wikiweave.engine.parts import Part
from wikiweave.engine.pool import ordered_map
from wikiweave.storage import PACKAGE
from wikiweave.workspace.recipe import TableRecipe
from wikiweave.workspace.table import Table

SQL_FILES = sorted(str(path.relative_to(PACKAGE)) for path in PACKAGE.rglob("*.sql"))
SCHEMA = pa.schema({"value": pa.int64()})


@pytest.mark.parametrize("file", SQL_FILES)
def test_a_query_says_what_a_row_is_and_avoids_what_the_engines_disagree_on(file):
    text = (PACKAGE / file).read_text()
    assert text.startswith("-- One row per")
    expressions = sqlglot.exp
    unportable = expressions.Bracket, expressions.Lower, expressions.Upper, expressions.Quantile
    assert not list(sqlglot.parse_one(text, read="spark").find_all(*unportable))
    for stepwise in (False, True):
        assert all("SELECT" in statement for statement, _ in statements(file, stepwise))


def test_workers_return_results_in_order():
    results = list(ordered_map(lambda number: (number, os.getpid()), range(20), jobs=2))
    assert [number for number, _ in results] == list(range(20))
    assert os.getpid() not in {pid for _, pid in results}


def test_an_interrupted_stage_writes_only_its_missing_parts(tmp_path):
    table, calls = Table(tmp_path), []

    def rows(value, tally):
        calls.append(value)
        tally["dropped"]["for a reason"] += 1
        yield pa.record_batch([[value]], schema=SCHEMA)
        if calls == [0, 1]:
            raise KeyboardInterrupt

    parts = [Part(table, index, index) for index in range(3)]
    with pytest.raises(KeyboardInterrupt):
        Engine(jobs=1).write_parts(rows, SCHEMA, parts, lambda work: None)
    Engine(jobs=1).write_parts(rows, SCHEMA, parts, lambda work: None)
    table.finish(TableRecipe.of("numbers"))
    assert calls == [0, 1, 1, 2]
    assert table.read()["value"].to_pylist() == [0, 1, 2]
    assert table.manifest.dropped == {"for a reason": 3}
