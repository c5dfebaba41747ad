import pytest

import wikiweave
from tests.sections.wikis import said
from wikiweave.sections.labels.judgements import voter_key
from wikiweave.sections.titles.holds import Holds
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.sections.titles.label_queue import STRATA, LabelQueue
from wikiweave.workspace.folder import open_workspace


@pytest.fixture
def queue(own_workspace):
    return LabelQueue(TitleIndex(open_workspace(own_workspace)), Holds())


def next_for(queue, pair, name):
    queue._opinions.refresh()
    return queue.next(pair, voter_key(name))


def test_labellers_get_different_questions_and_keep_theirs(queue, store):
    first, second = (next_for(queue, ("en", "es"), name).source_title for name in "ab")
    assert first != second
    assert next_for(queue, ("en", "es"), "a").source_title == first
    store.add([said("a", first, verdict="skip")])
    assert next_for(queue, ("en", "es"), "a").source_title not in (first, second)
    assert next_for(queue, ("en", "es"), "c").source_title == first


def test_frequent_and_uncertain_titles_come_first(queue, store, own_workspace):
    expected_errors = []
    for _ in range(5):
        asked = next_for(queue, ("en", "ru"), "a")
        (found,) = wikiweave.lookup_titles(asked.source_title, "en", "ru", own_workspace)
        expected_errors.append(asked.articles * (1 - found.candidates[0].probability))
        store.add([said("a", asked.source_title, "x", target="ru")])
    assert expected_errors == sorted(expected_errors, reverse=True)


def test_synonyms_are_drawn_from_each_stratum_in_turn(queue, store):
    strata = [{entry.key for entry in stratum} for stratum in queue._strata(("en", "en"))]
    assert sum(map(bool, strata)) > 2
    for turn in range(STRATA):
        asked = next_for(queue, ("en", "en"), "a")
        judgement = said("a", asked.source_title, asked.other_title, verdict="same", target="en")
        assert judgement.question in strata[turn] or not strata[turn]
        store.add([judgement])
