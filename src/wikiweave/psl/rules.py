"""Weighted rules, written as text.

    2.5: Knows(A, B) & Knows(B, C) & (A != C) -> Knows(A, C) ^2
    0.1: !Knows(A, B)

A rule is penalised by its distance from being true, times its weight. `^2` squares the distance.
A rule without a body is a prior. A head may have several atoms, joined by `|`.
"""

import math
import re
from dataclasses import dataclass

from wikiweave.errors import InputError

_RULE = re.compile(r"(?P<weight>[^:]+):(?P<clause>.+?)(?P<squared>\^\s*2)?")
_LITERAL = re.compile(r"(?P<negation>[!~]?)\s*(?P<predicate>\w+)\s*\((?P<variables>[\w\s,]+)\)")
_DISTINCT = re.compile(r"\(\s*(\w+)\s*!=\s*(\w+)\s*\)")


@dataclass(frozen=True)
class Literal:
    predicate: str
    variables: tuple[str, ...]
    negated: bool = False

    def __str__(self) -> str:
        return f"{'!' * self.negated}{self.predicate}({', '.join(self.variables)})"


@dataclass(frozen=True)
class Rule:
    weight: float
    body: tuple[Literal, ...]
    head: tuple[Literal, ...]
    distinct: tuple[tuple[str, str], ...] = ()
    squared: bool = False

    @property
    def terms(self) -> list[tuple[Literal, int]]:
        """Each literal, with 1 if a true atom can violate the rule, and -1 if a false one can."""
        body = [(literal, -1 if literal.negated else 1) for literal in self.body]
        return body + [(literal, 1 if literal.negated else -1) for literal in self.head]

    def __str__(self) -> str:
        body = " & ".join([*map(str, self.body), *(f"({a} != {b})" for a, b in self.distinct)])
        clause = " -> ".join(filter(None, (body, " | ".join(map(str, self.head)))))
        return f"{self.weight:.6g}: {clause}{' ^2' * self.squared}"


def parse_rules(text: str) -> list[Rule]:
    """Return the rules of a text, which has one on each line. `#` starts a comment."""
    rules = []
    for number, line in enumerate(text.splitlines(), 1):
        if rule := line.partition("#")[0].strip():
            try:
                rules.append(_parse_rule(rule))
            except ValueError as error:
                raise InputError(
                    f"Rule on line {number}: {error}. "
                    "Write it as in `1.5: A(X, Y) & B(Y, Z) -> C(X, Z) ^2`."
                ) from error
    return rules


def _parse_rule(text: str) -> Rule:
    parts = _RULE.fullmatch(text)
    if parts is None:
        raise ValueError("it has no weight")
    weight = float(parts["weight"])
    if not 0 <= weight < math.inf:
        raise ValueError(f"its weight is {weight}, but must be finite and not negative")
    body, arrow, head = parts["clause"].rpartition("->")
    conditions = [condition.strip() for condition in body.split("&")] if arrow else []
    rule = Rule(
        weight,
        body=tuple(_literal(c) for c in conditions if not _DISTINCT.fullmatch(c)),
        head=tuple(map(_literal, head.split("|"))),
        distinct=tuple((m[1], m[2]) for m in map(_DISTINCT.fullmatch, conditions) if m),
        squared=bool(parts["squared"]),
    )
    named = {variable for literal, _ in rule.terms for variable in literal.variables}
    if loose := {variable for pair in rule.distinct for variable in pair} - named:
        raise ValueError(f"{min(loose)} does not occur in any atom")
    return rule


def _literal(text: str) -> Literal:
    parts = _LITERAL.fullmatch(text.strip())
    variables = tuple(name.strip() for name in parts["variables"].split(",")) if parts else ()
    if parts is None or not all(name.isidentifier() for name in variables):
        raise ValueError(f"{text.strip()!r} is not an atom")
    return Literal(parts["predicate"], variables, bool(parts["negation"]))
