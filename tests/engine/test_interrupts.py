import signal

import pytest

from wikiweave.engine import duckdb_queries, sql
from wikiweave.engine.local import Engine


def test_ctrl_c_during_a_query_stays_an_interrupt(monkeypatch):
    def endless(file, stepwise):
        signal.setitimer(signal.ITIMER_REAL, 0.3)
        return [("SELECT MAX(HASH(range)) FROM range(20000000000)", set())]

    monkeypatch.setattr(duckdb_queries, "statements", endless)
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            Engine(1).collect(sql.Query("endless.sql", {}))
    finally:
        signal.signal(signal.SIGALRM, before)
