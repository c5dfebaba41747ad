"""What the user docs show, read from their tables."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
FOR_DEVELOPERS = {"architecture.md", "measurements.md", "papers.md"}


def page(name, section=None):
    text = (DOCS / name).read_text(encoding="utf-8")
    return text.partition(f"\n## {section}\n")[2].partition("\n## ")[0] if section else text


def code_words(text):
    """The names, flags and values that stand between backticks."""
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", text, re.DOTALL))
    return set(re.findall(r"[\w+-]+", code))


def all_code_words():
    pages = [path for path in DOCS.rglob("*.md") if path.name not in FOR_DEVELOPERS]
    return set().union(*(code_words(page(path)) for path in pages))


def rows(text):
    return re.findall(r"^\| (`.*)", text, re.MULTILINE)


def signatures():
    """Each call that the API page lists, with its arguments as they are written there."""
    found = {}
    call = r"`([\w.]+)\(([^`]*?)\)(?:(\.\w+)\(([^`]*)\))?`"
    for name, arguments, method, method_arguments in re.findall(call, page("api.md")):
        found.setdefault(name, arguments)
        if method:
            found[name + method] = method_arguments
    return found


def classes():
    """Each class in the API page's tables, with the names in its row."""
    listed = (re.fullmatch(r"`([A-Z]\w+)` \|(.*)", row) for row in rows(page("api.md")))
    return {row[1]: code_words(row[2]) for row in listed if row}


def settings(name, section):
    """The names in the first column of a table."""
    return code_words(" ".join(row.partition("|")[0] for row in rows(page(name, section))))


def route_words(method, path):
    """The names in a route's row of the server page, paths aside. None if it has no row."""
    shown = re.sub(r"\\\{\w+\\\}", "[A-Z]+", re.escape(path.removeprefix("/api/v1")))
    start = f"`{method} " if path.startswith("/api/v1") else "`"
    for row in rows(page("server.md")):
        if re.search(f"{start}{shown}[?`]", row):
            return code_words(re.sub(r"/\w+", "", row))
    return None
