import pytest


@pytest.fixture
def lookup(cli, sample_workspace):
    def run(*arguments, source="en", target="es"):
        languages = "--from", source, "--to", target
        return cli("sections", "lookup", *arguments, *languages, "-w", sample_workspace)

    return run


def test_lookup_prints_a_line_per_title_best_first(lookup):
    history, unknown = lookup("hiSTory ", "Zzyzx", "--top", 3, "--json").json_lines
    assert list(history) == ["title", "confident", "candidates"]
    assert (history["title"], history["confident"]) == ("hiSTory ", True)
    assert history["candidates"][0]["title"] == "Historia"
    probabilities = [candidate["probability"] for candidate in history["candidates"]]
    assert len(probabilities) == 3
    assert probabilities == sorted(probabilities, reverse=True)
    assert (unknown["confident"], len(unknown["candidates"])) == (False, 3)


def test_a_title_that_the_corpus_never_saw_gets_the_target_wikis_own_titles(lookup):
    found = lookup("Economics", "Geographical", " ", "--top", 1, "--json").json_lines
    assert [[c["title"] for c in f["candidates"]] for f in found] == [
        ["Economía"],
        ["Geografía"],
        [],
    ]
    assert lookup("Economics", "--top", 1, "--json").json == found[0]


def test_explaining_adds_evidence_and_changes_no_answer(lookup):
    plain, explained = (lookup("History", "--json", *flag).json for flag in ((), ("--explain",)))
    assert [list(c.values())[:3] for c in explained["candidates"]] == [
        list(c.values()) for c in plain["candidates"]
    ]
    best = explained["candidates"][0]
    assert best["shared_articles"] > len(best["examples"]) == 3
    assert best["features"][0]["effect"] > 0
    assert {pivot["title"] for pivot in best["pivots"]} == {"Geschichte", "История"}
    assert "through: " in lookup("History", "Histories", "--explain").out


def test_titles_may_come_from_a_file(lookup, tmp_path):
    (tmp_path / "titles.txt").write_text("References\n\nHistory\n")
    assert lookup("--input", tmp_path / "titles.txt").out == lookup("References", "History").out


def test_bad_questions_are_refused(lookup):
    assert lookup("History", target="xx").is_refusal("'xx'", "de, en, es, ru")
    assert lookup("History", target="enwiki").is_refusal("both en")
    assert lookup("History", "--top", 0).is_refusal("at least 1")
    assert lookup().is_refusal("--input")
