import duckdb
import pytest

import wikiweave
from benchmarks.agreement import differences
from wikiweave.engine import duckdb_queries
from wikiweave.engine.local import Engine
from wikiweave.engine.memory import Budget
from wikiweave.engine.sql import Query
from wikiweave.sections.alignment import stored
from wikiweave.workspace.folder import open_workspace

SIZES = {"6GB": 6e9, "6 gb": 6e9, "6g": 6e9, "1.5G": 1.5e9, "2GiB": 2**31, "1500MB": 1.5e9}


@pytest.mark.parametrize(("typed", "size"), SIZES.items())
def test_a_size_may_be_typed_in_any_usual_way(typed, size):
    assert Budget.of(typed, cores=1).size == size


@pytest.mark.parametrize("typed", ["6", "200MB", "1,5GB", "2GB,", "lots", "-4GB", ""])
def test_a_size_that_is_too_small_or_no_size_is_refused(typed, cli, tmp_path):
    assert cli("run", "--sample", "-w", tmp_path, f"--memory={typed}").is_refusal("at least 1GB")


def test_the_environment_gives_the_default(monkeypatch):
    monkeypatch.setenv("WIKIWEAVE_MEMORY", "3GB")
    assert (Engine().budget.size, Engine(memory="2GB").budget.size) == (3e9, 2e9)


def test_less_memory_means_fewer_workers():
    assert [Budget(gb * 10**9).workers(8, 10**9) for gb in (1, 2, 4, 64)] == [1, 1, 2, 8]


def test_queries_get_a_share_of_the_limit(sample_workspace):
    views = {"outlines": open_workspace(sample_workspace).table("outlines", "en")}
    query = Query("sections/alignment/sql/headings.sql", views)
    with duckdb_queries.database_for(query, 8, Budget(10**9)) as database:
        asked = "SELECT parse_formatted_bytes(current_setting('memory_limit'))"
        assert 10**8 < database.sql(asked).fetchall()[0][0] < 10**9


@pytest.mark.slow
def test_a_query_that_runs_out_of_memory_goes_by_steps(sample_workspace, tmp_path, monkeypatch):
    def never_whole(file, stepwise):
        if not stepwise:
            raise duckdb.OutOfMemoryException("too many joins at once")
        return statements(file, stepwise)

    statements = duckdb_queries.statements
    assert len(statements("corpus/sql/catalogue.sql", True)) > 5
    monkeypatch.setattr(duckdb_queries, "statements", never_whole)
    wikiweave.run(wikiweave.sample_inputs(), tmp_path, encoder="none", jobs=1)
    assert differences(sample_workspace, tmp_path) == []


def test_a_job_that_cannot_fit_is_refused_before_it_starts(own_workspace, monkeypatch):
    monkeypatch.setitem(stored.BYTES_PER_ROW, "titles", 10**8)
    with pytest.raises(wikiweave.InputError, match=r"needs about .* limit is 1\.0GB"):
        wikiweave.align_sections(own_workspace, max_titles=20, memory="1GB")
