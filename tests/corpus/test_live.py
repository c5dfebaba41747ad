import pytest

import wikiweave
from tests.lakes import ENGLISH, GERMAN, SPANISH
from wikiweave.corpus.articles import action_api, live
from wikiweave.corpus.articles.live import LiveArticles


@pytest.fixture
def lakes(wikis):
    wikis.add(en=("New Orn", ENGLISH), es=("Nuevo Orn", SPANISH), de=("Neuer Orn", GERMAN))
    wikis.redirects["en", "Old name"] = "New Orn"
    return wikis


def test_commands_read_todays_articles_politely(lakes, cli, sample_workspace):
    flags = "--api-url", lakes.url, "--contact", "a@example.org", "-w", sample_workspace, "--json"
    result = cli("sections", "compare", "old_name", "--from", "en", "--to", "es", *flags).json
    assert (result["source"], result["target"]) == ("New Orn", "Nuevo Orn")
    assert [gap["suggestion"] for gap in result["missing"]] == ["Clima"]
    result = cli("sections", "recommend", "Nuevo Orn", "--lang", "es", "--live", *flags).json
    assert result["versions"] == {"en": "New Orn", "de": "Neuer Orn"}
    assert all(q["maxlag"] == "5" and "a@example.org" in agent for q, agent, _ in lakes.requests)


def test_answers_are_cached_until_they_are_old(lakes, monkeypatch):
    def lead():
        return LiveArticles(lakes.url).find("en", ["New Orn", "Absent"])["New Orn"].sections[0].text

    first, asked = lead(), len(lakes.requests)
    lakes.add(en=("New Orn", "Edited."))
    assert (lead(), len(lakes.requests)) == (first, asked)
    monkeypatch.setattr(live, "FRESH_SECONDS", 0)
    assert lead() == "Edited."


def test_a_damaged_cache_entry_is_downloaded_again(lakes, tmp_path):
    first = LiveArticles(lakes.url).find("en", ["New Orn"])
    (file,) = tmp_path.glob("cache/articles/*.json")
    file.write_bytes(file.read_bytes().replace(b"New Orn", b"New Orm"))
    assert LiveArticles(lakes.url).find("en", ["New Orn"]) == first


def test_many_titles_go_fifty_at_a_time_and_a_bar_is_no_separator(lakes):
    titles = [*(f"T{n}" for n in range(60)), "T1|New Orn"]
    assert LiveArticles(lakes.url).find("en", titles) == {}
    assert [query["titles"].count("|") + 1 for query, *_ in lakes.requests] == [50, 10]


def test_lag_is_waited_out(lakes):
    lakes.faults.append("lag")
    assert LiveArticles(lakes.url).find("en", ["New Orn"])
    assert lakes.requests[1][2] - lakes.requests[0][2] >= 1


@pytest.mark.parametrize(("fault", "cause"), [("hang", "timed out"), ("page", "Action API")])
def test_a_failing_wiki_is_reported(fault, cause, lakes, monkeypatch):
    monkeypatch.setitem(action_api.RETRY_LIMITS, "timeout_seconds", 0.05 if fault == "hang" else 10)
    lakes.faults += [fault] * 3
    with pytest.raises(wikiweave.NetworkError, match=cause):
        LiveArticles(lakes.url).find("en", ["New Orn"])


def test_an_address_must_have_a_place_for_the_language(wikis):
    with pytest.raises(wikiweave.InputError, match="names one wiki"):
        LiveArticles(wikis.url.format(lang="en"))


def test_a_recommendation_goes_on_without_a_failing_wiki(lakes, sample_workspace, monkeypatch):
    answer = lakes.answer
    monkeypatch.setattr(lakes, "answer", lambda lang, q: [] if lang == "de" else answer(lang, q))
    result = wikiweave.recommend_sections("Nuevo Orn", "es", sample_workspace, api_url=lakes.url)
    assert (result.versions, result.unreachable) == ({"en": "New Orn"}, ["de"])
