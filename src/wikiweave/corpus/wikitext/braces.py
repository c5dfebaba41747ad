"""Finding template calls and their arguments."""

import re
from typing import NamedTuple

_BRACES = re.compile(r"\{\{(?:([^{}]*+\}\})|\{*+)|\}\}++")
_ARGUMENT_SYNTAX = re.compile(r"[|=]|\[\[|\]\]|\{\{|\}\}")
_WITH_VARIANTS = re.compile(_ARGUMENT_SYNTAX.pattern + r"|-\{(?!\{)|\}-")


def outermost_calls(text: str) -> list[tuple[int, int, int]]:
    """Return the start, end and nesting depth of each outermost `{{…}}` or `{{{…}}}`.

    Braces without a partner are text.
    """
    calls: list[tuple[int, int, int]] = []
    open_runs: list[list[int]] = []
    for found in _BRACES.finditer(text):
        start, end = found.span()
        if found.lastindex:
            # A call without inner braces, which most are, is matched whole.
            calls.append((start, end, 1))
        elif text[start] == "{":
            open_runs.append([start, end])
        else:
            while open_runs and end - start >= 2:
                run = open_runs[-1]
                paired = 3 if run[1] - run[0] >= 3 and end - start >= 3 else 2
                run[1] -= paired
                start += paired
                depth = 0
                while calls and calls[-1][0] > run[1]:
                    depth = max(depth, calls.pop()[2])
                calls.append((run[1], start, depth + 1))
                if run[1] - run[0] < 2:
                    open_runs.pop()
    return calls


class Argument(NamedTuple):
    text: str
    equals: int
    """Where the `=` after its name is, or -1 if it has no name."""


def split_arguments(text: str, has_variants: bool = False) -> list[Argument]:
    """Return a call's arguments.

    Pipes and equals signs inside links and other calls do not count, nor inside `-{…}-` on a wiki
    with variants.
    """
    last_variant = text.rfind("}-") if has_variants and "-{" in text else -1
    if "[[" not in text and "{{" not in text and last_variant < 0:
        return [Argument(part, part.find("=")) for part in text.split("|")]
    arguments = []
    depth = variants = start = 0
    equals = -1
    for found in (_ARGUMENT_SYNTAX if last_variant < 0 else _WITH_VARIANTS).finditer(text):
        token, at = found[0], found.start()
        if token == "-{":
            variants += at < last_variant
        elif token == "}-":
            variants = max(variants - 1, 0) if at < last_variant else 0
        elif len(token) == 2:
            depth = depth + 1 if token in ("[[", "{{") else max(depth - 1, 0)
        elif depth or variants:
            continue
        elif token == "|":
            arguments.append(Argument(text[start:at], equals))
            start, equals = at + 1, -1
        elif equals < 0:
            equals = at - start
    return [*arguments, Argument(text[start:], equals)]
