"""The arithmetic of `#expr`."""

import math
import operator
import re
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal

MAX_STACK = 100
_TOKEN = re.compile(r"\s*+(?:([0-9.]++)|([a-z]++|<=|>=|<>|!=|\S))")
_ESCAPES = {"&lt;": "<", "&gt;": ">", "&minus;": "-", "−": "-"}
_WIDE = Context(prec=700, rounding=ROUND_HALF_UP)


def _rounded(value: float, places: float) -> float:
    step = Decimal(1).scaleb(-max(min(int(places), 300), -300))
    # As PHP does, so that 1.005 is not taken for the float just below it.
    return float(Decimal(f"{value:.15g}").quantize(step, context=_WIDE))


_UNARY: dict[str, tuple[int, Callable[..., float]]] = {
    "+": (10, operator.pos),
    "-": (10, operator.neg),
    "not": (9, operator.not_),
    "abs": (9, abs),
    "ln": (9, math.log),
    **{
        name: (9, getattr(math, name))
        for name in "sin cos tan asin acos atan exp floor ceil trunc sqrt".split()
    },
}
_BINARY: dict[str, tuple[int, Callable[..., float]]] = {
    "e": (10, lambda a, b: a * math.pow(10, b)),
    "^": (8, math.pow),
    "*": (7, operator.mul),
    "/": (7, operator.truediv),
    "div": (7, operator.truediv),
    "mod": (7, lambda a, b: math.fmod(int(a), int(b)) + 0),
    "fmod": (7, math.fmod),
    "+": (6, operator.add),
    "-": (6, operator.sub),
    "round": (5, _rounded),
    "=": (4, operator.eq),
    "<>": (4, operator.ne),
    "!=": (4, operator.ne),
    "<": (4, operator.lt),
    ">": (4, operator.gt),
    "<=": (4, operator.le),
    ">=": (4, operator.ge),
    "and": (3, lambda a, b: bool(a and b)),
    "or": (2, lambda a, b: bool(a or b)),
}
_CONSTANTS = {"e": math.e, "pi": math.pi}
_Waiting = tuple[int, Callable[..., float] | None, int]
"""An operator's precedence, function and number of operands. A bracket has no function."""


def evaluate(expression: str) -> float | None:
    """None for an empty one. Raises `ValueError` where MediaWiki shows an error."""
    for escape, sign in _ESCAPES.items():
        expression = expression.replace(escape, sign)
    try:
        value = _evaluate(expression.lower().strip())
    except (ArithmeticError, IndexError, KeyError) as error:
        raise ValueError(expression) from error
    if value is not None and not math.isfinite(value):
        raise ValueError(expression)
    return value


def _evaluate(expression: str) -> float | None:
    values: list[float] = []
    waiting: list[_Waiting] = []

    def apply_down_to(precedence: int) -> None:
        while waiting and waiting[-1][0] >= precedence and (function := waiting[-1][1]):
            operands = [values.pop() for _ in range(waiting.pop()[2])]
            values.append(float(function(*reversed(operands))))

    wants_value = True
    for found in _TOKEN.finditer(expression):
        number, word = found.groups()
        if wants_value and (number or word in _CONSTANTS):
            values.append(_number(number) if number else _CONSTANTS[word])
            wants_value = False
        elif wants_value:
            waiting.append((0, None, 0) if word == "(" else (*_UNARY[word], 1))
        elif word == ")":
            apply_down_to(0)
            waiting.pop()
        else:
            apply_down_to(_BINARY[word][0])
            waiting.append((*_BINARY[word], 2))
            wants_value = True
        if len(waiting) > MAX_STACK:
            raise IndexError
    if not expression:
        return None
    apply_down_to(0)
    if waiting or wants_value:
        raise IndexError
    return values[0]


def _number(digits: str) -> float:
    """PHP reads up to a second point."""
    whole, fraction, *_ = f"{digits}.".split(".")
    return float(f"0{whole}.{fraction}")


def as_php_writes(value: float) -> str:
    mantissa, _, exponent = f"{value:.14G}".partition("E")
    if not exponent:
        return mantissa
    return f"{mantissa if '.' in mantissa else f'{mantissa}.0'}E{int(exponent):+}"
