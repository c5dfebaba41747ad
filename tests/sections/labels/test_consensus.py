from dataclasses import replace

import pytest

from tests.sections.wikis import said
from wikiweave.sections.labels.consensus import NO_EQUIVALENT, Opinions
from wikiweave.sections.labels.judgements import plain_title


def votes(*answers):
    """Each is a verdict, or titles with bars between them."""
    for n, answer in enumerate(answers):
        if answer in ("same", "related", "different"):
            yield said(f"p{n}", "Life", "Biography", verdict=answer, target="en")
        elif answer in ("no-equivalent", "skip"):
            yield said(f"p{n}", "Life", verdict=answer)
        else:
            yield said(f"p{n}", "Life", *answer.split("|"))


def outcome(history):
    opinions = Opinions.of(history)
    accepted, rejected = (
        [x.target_title for x in own] for own in (opinions.accepted, opinions.rejected)
    )
    return accepted, rejected, opinions.disagree


BOTH_WAYS = ["Biography", "Life"]
CASES = {
    "alone": (["A|B", "skip"], (["A", "B"], [], False)),
    "outvoted": (["A", "a", "B"], (["A"], [], True)),
    "tied": (["A", "B"], ([], [], True)),
    "a second title with half the votes": (["A|B", "A"], (["A"], [], False)),
    "a second title with most": (["B|A", "A|B", "A"], (["A", "B"], [], False)),
    "a plurality": (["A", "A", "B", "C", "no-equivalent"], ([], [], True)),
    "none wins": (["no-equivalent", "no-equivalent", "A"], ([], [NO_EQUIVALENT], True)),
    "none ties": (["no-equivalent", "A"], ([], [], True)),
    "same is outvoted": (["same"] * 3 + ["related", "different"] * 2, ([], BOTH_WAYS, True)),
    "same wins": (["same", "same", "related"], (BOTH_WAYS, [], True)),
    "same ties": (["same", "same", "related", "different"], ([], [], True)),
}


@pytest.mark.parametrize(("answers", "expected"), CASES.values(), ids=list(CASES))
def test_only_what_more_than_half_say_counts(answers, expected):
    assert outcome(votes(*answers)) == expected


def test_a_person_has_one_vote_however_their_name_is_typed():
    assert outcome([said("Ana", "Life", "A"), said("ANA", "Life", "B")]) == (["B"], [], False)
    account = replace(said("Ana", "Life", "A"), account="wikimedia:1")
    assert outcome([account, said("Ana", "Life", "B")]) == ([], [], True)


def test_a_settlement_outranks_votes_and_later_dissent_is_shown():
    settled = [*votes("A", "A"), replace(said("m", "Life", "B"), settles=True)]
    assert outcome(settled) == (["B"], [], False)
    assert outcome([*settled, said("m", "Life", "B"), said("x", "Life", "b")]) == (["B"], [], False)
    assert outcome([*settled, said("x", "Life", "C")]) == (["B"], [], True)


def test_translators_usage_is_weighed_and_yields_to_an_editor():
    usage = replace(said("cxserver", "Life", "A", "B", "C"), frequencies=(40, 20, 19))
    assert outcome([usage]) == (["A", "B"], [], False)
    assert outcome([usage, said("a", "Life", "D")]) == (["D"], [], True)


@pytest.mark.parametrize("typed", ["== A b ==", "===A b===", " ==A b", "== '''[[x|A]] b''' =="])
def test_a_pasted_heading_loses_its_markup(typed):
    assert plain_title(typed) == "A b"
    assert said("a", typed, typed).checked().target_titles == ("A b",)


@pytest.mark.parametrize("title", ["E = mc²", "Storia d''a cità", "=1+1", "[sic]"])
def test_a_title_keeps_its_own_signs(title):
    assert plain_title(title) == title
