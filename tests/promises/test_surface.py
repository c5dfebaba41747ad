import re

import pytest

import wikiweave
from tests.promises import documented
from tests.promises.surface import current, pinned


@pytest.fixture(scope="module")
def facts(sample_workspace):
    return current(sample_workspace)


def test_nothing_pinned_has_changed_or_left_the_docs(facts):
    assert sorted(pinned() - facts) == []


def test_everything_documented_is_pinned(facts):
    assert sorted(facts - pinned()) == [], "Run `python -m tests.promises.surface WORKSPACE`"


def test_what_the_docs_leave_out_is_not_a_fact(facts, sample_workspace, monkeypatch):
    page = documented.page
    hidden = "`confident`, |, publish(?=[,)])|&top="
    monkeypatch.setattr(documented, "page", lambda *where: re.sub(hidden, "", page(*where)))
    assert facts - current(sample_workspace) >= {
        "class Lookup has confident",
        "call run takes publish",
        "route GET /api/v1/lookup takes top",
        "route GET /api/v1/lookup returns results.confident",
    }


def test_no_internal_class_is_named():
    named = re.findall(r"\b[A-Z][a-z]+[A-Za-z]*\b", " ".join(pinned()))
    assert set(named) - {*wikiweave.__all__, "None", "True", "False"} == set()
