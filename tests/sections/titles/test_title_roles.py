import wikiweave
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.workspace.folder import open_workspace, update_workspace


def test_a_wikis_appendices_are_listed_commonest_first(cli, sample_workspace):
    command = "sections", "roles", "--lang", "dewiki", "-w", sample_workspace
    lines = cli(*command, "--json").json_lines
    assert list(lines[0]) == ["title", "role", "probability", "articles"]
    assert lines == sorted(lines, key=lambda line: -line["articles"])
    roles = {line["title"]: line["role"] for line in lines}
    assert roles["Einzelnachweise"] == "references"
    assert "Geschichte" not in roles
    assert "Einzelnachweise" in cli(*command).out
    assert cli("sections", "roles", "--lang", "fi", "-w", sample_workspace).is_refusal(
        "no language"
    )


def test_a_title_that_the_corpus_lacks_is_judged_by_its_words(sample_workspace):
    index = TitleIndex(open_workspace(sample_workspace))
    titles = ["REFERENCES", "External link", "History", "Early years", ""]
    assert index.usage("en", "External link") is None
    assert index.roles.of("en", titles) == ["references", "external_links", None, None, None]


def test_a_build_without_roles_still_serves(cli, own_lakes):
    with update_workspace(own_lakes) as ws:
        ws.forget(*ws.tables("roles"))
    assert TitleIndex(open_workspace(own_lakes)).role("en", "References") is None
    assert wikiweave.compare_sections("Lake Orn", "en", "es", own_lakes).present
    assert wikiweave.recommend_sections("Lago Orn", "es", own_lakes).sections
    assert cli("sections", "roles", "--lang", "en", "-w", own_lakes).is_refusal("sections align")
