import json

import pytest

from benchmarks.parse_fidelity import agreement, scores
from tests.dumps import page, write_dump
from wikiweave import parse_dump, parse_wikitext


def cases_in(data, name):
    return list(map(json.loads, (data / "rendered" / f"{name}.jsonl").read_bytes().splitlines()))


def article_of(case, folder):
    """With a `folder`, from a dump that also holds the case's templates."""
    title = case.get("title", "")
    if not (folder and case.get("pages")):
        return parse_wikitext(case["wikitext"], case["lang"], title=title)
    own = (
        page(name, text, ns=828 if name.startswith("Module:") else 10)
        for name, text in case["pages"].items()
    )
    dump = write_dump(folder, [page(title or "Test", case["wikitext"]), *own], case["lang"])
    return next(parse_dump(dump, jobs=1))


def faults_in(case, folder=None, lists_every_link=False):
    article = article_of(case, folder)
    text = " ".join(" ".join(section.text for section in article.sections).split())
    links = [[s.text[k.start : k.end], k.target] for s in article.sections for k in s.links]
    headings = [[section.level, section.heading] for section in article.sections[1:]]
    faults = [f"lacks {words!r}" for words in case["has"] if words not in text]
    faults += [f"has {words!r}" for words in case["lacks"] if words in text]
    faults += [f"lacks the link {link}" for link in case.get("links", []) if link not in links]
    faults += [f"links {links}"] * (lists_every_link and links != case["links"])
    faults += ["disambiguation"] * (case.get("disambiguation") == (not article.disambiguation))
    return faults + [f"headings {headings}"] * (headings != case.get("headings", headings))


def test_every_small_case_reads_as_mediawiki_renders_it(data):
    faults = {c["name"]: faults_in(c, lists_every_link=True) for c in cases_in(data, "cases")}
    assert len(faults) >= 108
    assert {name: found for name, found in faults.items() if found} == {}


def test_every_reported_fault_is_mended(data, tmp_path):
    faults = {case["name"]: faults_in(case, tmp_path) for case in cases_in(data, "reported")}
    assert len(faults) >= 71
    assert {name: found for name, found in faults.items() if found} == {}


def test_tables_end_rightly_without_their_templates_too(data):
    cases = [case for case in cases_in(data, "reported") if case["kind"].startswith("table-")]
    assert [faults_in(case) for case in cases] == [[]] * max(len(cases), 3)


@pytest.mark.parametrize("name", ["dumps", "berlin"])
def test_real_articles_read_as_mediawiki_renders_them(data, name):
    first, *others = agreement(data, name, "wikiweave").values()
    total = sum(others, first)
    assert total["links expected"] > 10_000
    found = scores(total)
    assert found.pop("link precision") >= 0.98
    assert min(found.values()) >= 0.99
