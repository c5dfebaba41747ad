import inspect
import re
from pathlib import Path

import wikiweave
from tests.tasks.samples import write_all

ROOT = Path(__file__).parents[1]
API = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("benchmarks/**/*.md")]


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_public_name_imports_and_is_documented():
    assert all(getattr(wikiweave, name) for name in wikiweave.__all__)
    assert [name for name in wikiweave.__all__ if f"`{name}" not in API] == []


def test_functions_are_listed_with_their_arguments():
    listed = dict(re.findall(r"^\| `([a-z_]+)\((.*?)\)`", API, re.MULTILINE))
    assert len(listed) > 30
    for name, arguments in listed.items():
        parameters = inspect.signature(getattr(wikiweave, name)).parameters
        assert re.findall(r"(?:^|[ *])(\w+)", arguments) == list(parameters), name


def test_the_examples_run(tiny_model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_all(tmp_path / "downloads")
    names = {}
    for example in re.findall(r"```python\n(.*?)```", API, re.DOTALL):
        exec(re.sub(r'"sentence-transformers/.*"', lambda _: repr(tiny_model), example), names)
    assert names["comparison"].missing
    assert names["advice"].sections
    assert names["tatoeba"].languages["de"].examples


def test_links_between_pages_lead_somewhere():
    broken = []
    for page in PAGES:
        for link in re.findall(r"\]\((?!https?:)(.*?)\)", page.read_text(encoding="utf-8")):
            file, _, anchor = link.partition("#")
            target = page.parent / file if file else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append((page.name, link))
    assert broken == []
