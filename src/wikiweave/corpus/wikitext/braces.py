"""Finding an article's template calls, without parsing them."""

import re

_BRACES = re.compile(r"\{\{(?:([^{}]*+\}\})|\{*+)|\}\}++")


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
