"""wikiextractor and wikitextprocessor, each expanding a dump's own templates.

Run as a module, wikitextprocessor prints a JSON line for each article of a dump.
"""

import html
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import unquote

from benchmarks.dump_pages import pages_of

Extracted = dict[str, tuple[str, list[tuple[str, str]]]]
"""By title: the text, and each link's anchor and target as written."""
_ANCHOR = re.compile(r'<a href="([^"]*)">(.*?)</a>')


def wikiextractor_command(dump: Path, out: Path, expands: bool) -> list[object]:
    command = ["wikiextractor.WikiExtractor", dump, "--json", "--links", "--quiet"]
    return [*command, "--processes", 1, "--output", out, *["--no-templates"] * (not expands)]


def by_wikiextractor(dump: Path) -> Extracted:
    with TemporaryDirectory() as folder:
        _run(wikiextractor_command(dump, Path(folder), expands=True))
        lines = [
            line for file in Path(folder).glob("*/*") for line in file.read_bytes().splitlines()
        ]
    texts = {page["title"]: html.unescape(page["text"]) for page in map(json.loads, lines)}
    return {
        html.unescape(title): (
            _ANCHOR.sub(r"\2", text),
            [(anchor, unquote(target)) for target, anchor in _ANCHOR.findall(text)],
        )
        for title, text in texts.items()
    }


def by_wikitextprocessor(dump: Path) -> Extracted:
    pages = map(json.loads, _run(["benchmarks.template_peers", dump]).splitlines())
    return {page["title"]: (page["text"], page["links"]) for page in pages}


def _run(arguments: list[object]) -> bytes:
    command = [sys.executable, "-m", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True).stdout


def _processed(dump: Path) -> Iterator[dict[str, object]]:
    from wikitextprocessor import Wtp

    wiki, articles = Wtp(num_threads=1, quiet=True), []
    for namespace, title, text, is_redirect in pages_of(dump):
        # It knows the namespaces only by their English names.
        prefix, name = {10: "Template:", 828: "Module:"}.get(namespace), title.partition(":")[2]
        if prefix and is_redirect and (target := re.search(r"\[\[[^:\]]*:([^\]|]+)", text)):
            wiki.add_page("redirect", prefix + name, prefix + target[1])
        elif prefix:
            wiki.add_page("Scribunto" if namespace == 828 else "wikitext", prefix + name, text)
        elif not (namespace or is_redirect):
            articles.append((title, text))
    wiki.analyze_templates()
    for title, text in articles:
        wiki.start_page(title)
        links: list[tuple[str, str]] = []
        try:
            shown = _text_of(wiki.parse(text, expand_all=True), links)
        except Exception:  # A page that it fails on counts as empty.
            shown = ""
        yield {"title": title, "text": html.unescape(shown), "links": links}


def _text_of(node: Any, links: list[tuple[str, str]]) -> str:
    """It has no reader of its own that leaves out tables and footnotes."""
    if isinstance(node, str):
        return node
    if isinstance(node, list):
        return "".join(_text_of(child, links) for child in node)
    kind = node.kind.name
    if kind == "TABLE" or (kind == "HTML" and node.args in ("ref", "table", "gallery", "math")):
        return ""
    if kind == "LINK":
        target, anchor = _text_of(node.args[0], []), _text_of(node.args[-1], [])
        if ":" in target.strip()[1:].partition(" ")[0]:
            return ""
        links.append((anchor + _text_of(node.children, []), target))
        return links[-1][0]
    if kind == "URL":
        return _text_of(node.args[1:], links)
    heading = f"\n{_text_of(node.args, [])}\n" if kind.startswith("LEVEL") else ""
    return heading + " " * (kind == "HTML" and node.args == "br") + _text_of(node.children, links)


if __name__ == "__main__":
    with redirect_stdout(sys.stderr):  # It prints its warnings.
        lines = [json.dumps(page) for page in _processed(Path(sys.argv[1]))]
    print(*lines, sep="\n")
