import pytest
from hypothesis import given
from hypothesis import strategies as st

from wikiweave import InputError
from wikiweave.psl.rules import Literal, Rule, parse_rules

BAD_RULES = {
    "no weight": ("A(X) -> B(X)", "no weight"),
    "negative weight": ("-1: A(X)", "not negative"),
    "no number": ("nan: A(X)", "finite"),
    "no arguments": ("1: A() -> B(X)", "is not an atom"),
    "two arrows": ("1: A(X) -> B(X) -> C(X)", "is not an atom"),
    "cubed": ("1: A(X) ^3", "is not an atom"),
    "loose variable": ("1: A(X) & (X != Y) -> B(X)", "Y does not occur in any atom"),
}


def test_a_rule_is_read_whatever_its_spacing():
    (rule,) = parse_rules("# A comment\n\n2.5:A(X,Y)&~B( Y )&(X!=Y)->C(X)|!D(Y)^ 2  # another")
    body = Literal("A", ("X", "Y")), Literal("B", ("Y",), negated=True)
    head = Literal("C", ("X",)), Literal("D", ("Y",), negated=True)
    assert rule == Rule(2.5, body, head, (("X", "Y"),), squared=True)
    assert parse_rules(str(rule)) == [rule]


@pytest.mark.parametrize(("text", "cause"), BAD_RULES.values(), ids=list(BAD_RULES))
def test_a_bad_rule_is_refused_by_line(text, cause):
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        parse_rules(f"1: A(X)\n{text}")


@given(st.lists(st.sampled_from([*"1:AX(),&|!~ ", "->", "^2", "!=", "A(X)"])).map("".join))
def test_any_text_is_refused_or_survives_being_written(text):
    try:
        rules = parse_rules("1:" + text)
    except InputError:
        return
    assert [r.terms for r in parse_rules("\n".join(map(str, rules)))] == [r.terms for r in rules]
