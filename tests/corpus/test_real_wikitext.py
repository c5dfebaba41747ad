import json

import pytest

from benchmarks.parse_fidelity import agreement, scores
from wikiweave import parse_wikitext


def faults_in(case):
    sections = parse_wikitext(case["wikitext"], case["lang"], title=case.get("title", "")).sections
    text = " ".join(" ".join(section.text for section in sections).split())
    links = [[s.text[k.start : k.end], k.target] for s in sections for k in s.links]
    headings = [[section.level, section.heading] for section in sections[1:]]
    faults = [f"lacks {words!r}" for words in case["has"] if words not in text]
    faults += [f"has {words!r}" for words in case["lacks"] if words in text]
    faults += [f"links {links}"] * (links != case["links"])
    return faults + [f"headings {headings}"] * (headings != case["headings"])


def test_every_small_case_reads_as_mediawiki_renders_it(data):
    lines = (data / "rendered" / "cases.jsonl").read_bytes().splitlines()
    faults = {case["name"]: faults_in(case) for case in map(json.loads, lines)}
    assert len(faults) >= 108
    assert {name: found for name, found in faults.items() if found} == {}


REPORTED_KINDS = [
    *("wrong-value", "converter", "hidden-text", "empty-brackets", "column-list", "it-bio"),
    *("disambiguation", "currency", "table-start", "table-end"),
]


def reported_faults_in(case):
    """A reported case lists only some of its links, and may leave out its headings."""
    article = parse_wikitext(case["wikitext"], case["lang"], title=case.get("title", ""))
    links = [[s.text[k.start : k.end], k.target] for s in article.sections for k in s.links]
    headings = [[section.level, section.heading] for section in article.sections[1:]]
    faults = faults_in({"headings": headings} | case | {"links": links})
    faults += [f"lacks the link {link}" for link in case.get("links", []) if link not in links]
    if case.get("disambiguation", article.disambiguation) != article.disambiguation:
        faults.append(f"disambiguation is {article.disambiguation}")
    return faults


@pytest.mark.parametrize("kind", REPORTED_KINDS)
def test_reported_faults_are_mended_without_the_templates(data, kind):
    lines = (data / "rendered" / "reported.jsonl").read_bytes().splitlines()
    faults = {
        case["name"]: reported_faults_in(case)
        for case in map(json.loads, lines)
        if case["kind"] == kind and (kind.startswith("table-") or not case.get("pages"))
    }
    assert faults
    assert {name: found for name, found in faults.items() if found} == {}


@pytest.mark.parametrize("name", ["dumps", "berlin"])
def test_real_articles_read_as_mediawiki_renders_them(data, name):
    first, *others = agreement(data, name, "wikiweave").values()
    total = sum(others, first)
    assert total["links expected"] > 10_000
    found = scores(total)
    assert found.pop("link precision") >= 0.98
    assert min(found.values()) >= 0.99
