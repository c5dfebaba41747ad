import random

import numpy as np
import pyarrow as pa
import pytest

import wikiweave
from tests.sections.wikis import aligned
from wikiweave.corpus import page_table
from wikiweave.sections.roles import ROLES, roles_from_titles
from wikiweave.vectors.encoders import Encoder
from wikiweave.workspace.folder import open_workspace

APPENDICES = {
    "Quvo zhim": "see_also",
    "Ptolk": "further_reading",
    "Mwaxu": "references",
    "Dzug yev": "external_links",
}


def made_up_article(rng):
    """In no language, with templates that no wiki has."""

    def words(count):
        return " ".join("".join(rng.choices("aeiouklmprtv", k=6)) for _ in range(count))

    def items(line):
        return "\n".join(f"* {line()}" for _ in range(rng.randint(2, 4)))

    def prose():
        return f"{words(30)} [[{words(1)}]] {words(30)}.<ref>{words(3)}</ref>"

    def book():
        return (
            f"{words(2).title()}: ''{words(4)}''. {words(1)}, {rng.randint(1950, 2020)}, ISBN 1-23"
        )

    sections = [
        (0.9, "== Hulgo ==", prose()),
        (0.5, "== Werpa ==", prose()),
        (0.3, "== Jirb ==", items(lambda: f"{rng.randint(1950, 2020)} ''[[{words(2)}]]''")),
        (0.5, "== Oxtu ==", prose()),
        (0.2, "== Nyaf ==", "<gallery>\nA.jpg\n</gallery>"),
        (0.5, "== Quvo zhim ==", items(lambda: f"[[{words(2)}]]")),
        (0.4, "== Ptolk ==", items(book)),
        (0.9, "== Mwaxu ==", "{{Mwaxulo}}"),
        (0.7, "== Dzug yev ==", items(lambda: f"[https://a.example/{words(1)} {words(3)}]")),
    ]
    kept = (f"{heading}\n{body}" for share, heading, body in sections if rng.random() < share)
    return "\n".join([prose(), *kept])


def made_up_wiki(folder, change=lambda article: article):
    rng = random.Random(0)
    articles = [change(made_up_article(rng)) for _ in range(60)]
    return aligned(folder, ["A.\n== History ==\nB."] * 60, articles)


def roles_in(root):
    return {each.title: each.role for each in wikiweave.section_roles("de", root)}


def test_an_unknown_languages_appendices_are_found_by_their_contents(tmp_path):
    assert roles_in(made_up_wiki(tmp_path)) == APPENDICES


def test_a_titles_subsections_are_evidence_too(tmp_path):
    def nested(article):
        return article.replace("== Dzug yev ==", "== Dzug yev ==\n== Ilm ==\n=== Dzug yev ===")

    assert roles_in(made_up_wiki(tmp_path, nested))["Dzug yev"] == "external_links"


def test_pages_without_counts_of_markup_still_get_roles(tmp_path, monkeypatch):
    section = pa.struct(list(page_table._SECTION)[:-1])
    place = page_table.SCHEMA.get_field_index("sections")
    schema = page_table.SCHEMA.set(place, pa.field("sections", pa.list_(section)))
    rows = page_table._section_rows
    monkeypatch.setattr(page_table, "SCHEMA", schema)
    monkeypatch.setattr(page_table, "_section_rows", lambda page: (r[:-1] for r in rows(page)))
    found = roles_in(made_up_wiki(tmp_path))
    assert (found["Mwaxu"], found["Quvo zhim"]) == ("references", "see_also")
    assert found.keys() <= APPENDICES.keys()


def test_a_wiki_without_sections_has_no_roles(tmp_path):
    assert roles_in(aligned(tmp_path, ["A.\n== History ==\nB."], ["Nichts."])) == {}


def test_the_table_follows_the_titles(sample_workspace):
    ws = open_workspace(sample_workspace)
    for lang in ws.languages:
        rows = ws.table("roles", lang).read()
        assert rows.schema == pa.schema({"key": pa.string()} | dict.fromkeys(ROLES, pa.float32()))
        assert rows["key"].to_pylist() == ws.table("titles", lang).read()["key"].to_pylist()
        assert sum(rows[role].to_numpy() for role in ROLES).max() <= 1


@pytest.mark.parametrize("articles", [[900, 800, 500, 400, 20], [0] * 5], ids=["listed", "unseen"])
def test_titles_alone_have_roles(articles):
    titles = ["Referências", "Enlaces externos", "See also", "História", "Discografia"]
    found = roles_from_titles(titles, np.array(articles), Encoder("none"))
    assert (found.shape, found.dtype) == ((5, 5), np.float32)
    assert [ROLES[n] for n in found[:3].argmax(axis=1)] == [
        "references",
        "external_links",
        "see_also",
    ]
    assert (found.sum(axis=1) > 0.5).tolist() == [True, True, True, False, False]


def test_an_unseen_title_changes_no_other():
    titles, encoder = ["Referências", "História", "See also"], Encoder("none")
    alone = roles_from_titles(titles[:2], np.array([9, 5]), encoder)
    assert roles_from_titles(titles, np.array([9, 5, 0]), encoder)[:2] == pytest.approx(alone)
    assert roles_from_titles([], np.array([]), encoder).shape == (0, 5)
