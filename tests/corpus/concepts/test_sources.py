import json

import pytest

import wikiweave
from tests.dumps import page_props, sql_dump, write, write_concepts, write_dump

SITELINKS = [("enwiki", "Lake"), ("dewiki", "See"), ("commonswiki", "Lake")]
ENTITY = {"type": "item", "id": "Q7", "sitelinks": {w: {"title": t} for w, t in SITELINKS}}
LANGLINKS = ["ll_from", "ll_lang", "ll_title"]
SOURCES = {
    "page_props": {f"{wiki}wiki-page_props.sql.gz": page_props("Q7") for wiki in ("en", "de")},
    "wb_items_per_site": {
        "wikidatawiki-wb_items_per_site.sql": sql_dump(
            "wb_items_per_site",
            ["ips_site_page", "ips_row_id", "ips_item_id", "ips_site_id"],
            [(title, 1, 7, wiki) for wiki, title in SITELINKS],
        )
    },
    "Wikidata": {"all.json.bz2": f'[\n{json.dumps(ENTITY)},\n{{"id":"P1","sitelinks":[]}}\n]\n'},
    "failed look-ups": {
        "ids.tsv": "concept\tlanguage\ttitle\nQ7\ten\tLake\nQ7\tde\tSee\n#N/A\ten\tPond\n"
    },
    "CSV": {"ids.csv": "Title;Lang;Concept\r\nLake;EN;Q7\r\nSee;de;Q7\r\n"},
}


@pytest.fixture
def wikis(tmp_path):
    write_dump(tmp_path / "in", {"Lake": "a", "Pond": "[[lake]] [[Sea]]"})
    write_dump(tmp_path / "in", {"See": "a", "Binnensee": "#REDIRECT [[See]]"}, "de")
    return tmp_path / "in"


def concepts_of(folder):
    ws = folder.parent / "ws"
    wikiweave.build_corpus(folder, ws, jobs=1)
    english, german = (wikiweave.read_table(ws, "articles", lang) for lang in ("en", "de"))
    linked = wikiweave.read_table(ws, "links", "en")["target_concept"]
    return [*english["concept"].to_pylist(), *german["concept"].to_pylist(), *linked.to_pylist()]


@pytest.mark.parametrize("files", SOURCES.values(), ids=list(SOURCES))
def test_every_source_gives_the_same_concepts(wikis, files):
    for name, content in files.items():
        write(wikis / name, content)
    assert concepts_of(wikis) == ["Q7", None, "Q7", "Q7", None]


def test_interlanguage_links_join_articles_through_redirects_but_not_sections(wikis):
    rows = [(1, "de", "Binnensee"), (2, "de", "See#Teich")]
    write(wikis / "enwiki-langlinks.sql", sql_dump("langlinks", LANGLINKS, rows))
    assert concepts_of(wikis) == ["de:See", None, "de:See", "de:See", None]


def test_a_users_table_overrides_page_props(wikis):
    write(wikis / "enwiki-page_props.sql", page_props("Q7", "Q8"))
    write_concepts(wikis, "bn:1n en Lake")
    assert concepts_of(wikis) == ["bn:1n", "Q8", None, "bn:1n", None]


@pytest.mark.parametrize("source", ["page_props", "Wikidata"])
def test_a_source_without_its_last_line_is_refused_unless_allowed(wikis, cli, tmp_path, source):
    name, content = next(iter(SOURCES[source].items()))
    write(wikis / name, content[: content.rindex("\n", 0, -1) + 1])
    assert cli("build", wikis, "-w", tmp_path / "ws").is_refusal(name, "cut short")
    printed = cli("build", wikis, "-w", tmp_path / "ws", "--allow-partial", "--json")
    assert printed.json["languages"]["en"]["articles_with_concept"] == 1


@pytest.mark.parametrize(
    ("lang", "title", "written"), [("zh", "软件", "軟件"), ("sr", "Љубав", "Ljubav")]
)
def test_a_link_finds_its_target_in_the_other_script(tmp_path, lang, title, written):
    dump = write_dump(tmp_path, {title: "a", "B": f"[[{written}]] [[C]]"}, lang)
    wikiweave.build_corpus([dump, write_concepts(tmp_path, f"Q1 {lang} {title}")], tmp_path)
    links = wikiweave.read_table(tmp_path, "links", lang)
    assert links["target_concept"].to_pylist() == ["Q1", None]
