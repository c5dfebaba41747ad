"""Finding template calls and their arguments."""

import re

_BRACES = re.compile(r"\{\{(?:([^{}]*+\}\})|\{*+)|\}\}++")
_ARGUMENT_SYNTAX = re.compile(r"\||=|\[\[|\]\]|\{\{|\}\}")


def outermost_calls(text: str) -> list[tuple[int, int]]:
    """The span of each `{{…}}` or `{{{…}}}` that no other holds. Unpaired braces are text."""
    spans: list[tuple[int, int]] = []
    open_runs: list[list[int]] = []
    for found in _BRACES.finditer(text):
        if found.lastindex:
            # A call without inner braces, which most are, is matched whole.
            spans.append(found.span())
            continue
        start, end = found.span()
        if text[start] == "{":
            open_runs.append([start, end])
            continue
        while open_runs and end - start >= 2:
            run = open_runs[-1]
            paired = 3 if run[1] - run[0] >= 3 and end - start >= 3 else 2
            run[1] -= paired
            start += paired
            while spans and spans[-1][0] > run[1]:
                spans.pop()
            spans.append((run[1], start))
            if run[1] - run[0] < 2:
                open_runs.pop()
    return spans


def split_arguments(arguments: str) -> dict[str, str]:
    """Values by name, and by position from "1". Pipes inside links and calls do not split."""
    values: dict[str, str] = {}
    depth = start = position = 0
    equals = -1
    for found in _ARGUMENT_SYNTAX.finditer(arguments + "|"):
        token, at = found[0], found.start()
        if len(token) == 2:
            depth = depth + 1 if token in "[[ {{" else max(depth - 1, 0)
        elif depth and at < len(arguments):
            continue
        elif token == "=":
            equals = at if equals < 0 else equals
        else:
            if equals < 0:
                position += 1
                values[str(position)] = arguments[start:at].strip()
            else:
                values[arguments[start:equals].strip()] = arguments[equals + 1 : at].strip()
            start, equals = at + 1, -1
    return values
