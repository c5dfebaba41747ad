import logging

from wikiweave import progress


def test_a_log_gets_lines_with_the_time_left(monkeypatch, caplog):
    now = [0.0]
    monkeypatch.setattr(progress.time, "monotonic", lambda: now[0])
    monkeypatch.setattr(progress.log, "handlers", [caplog.handler])
    monkeypatch.setattr(progress.log, "propagate", False)
    with caplog.at_level(logging.INFO, "wikiweave"), progress.progress("Work", 4) as advance:
        now[0] = 30
        advance(1)
    assert caplog.messages == ["Work: 25%, 0:01:30 left", "Work: done in 0:00:30"]
