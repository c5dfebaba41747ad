import html
import re
from dataclasses import replace

import pytest

import wikiweave
from tests.lakes import ENGLISH, GERMAN, SPANISH
from wikiweave.corpus.articles.addresses import page_named
from wikiweave.errors import NetworkError
from wikiweave.sections.advice.advisor import Advisor
from wikiweave.web.wording import messages

ADDRESSES = {
    "desktop": ("https://en.wikipedia.org/wiki/Lake_Orn#History", "Lake Orn", "en"),
    "mobile, without a scheme": ("es.m.wikipedia.org/wiki/Par%C3%ADs?x=1", "París", "es"),
    "index.php": ("https://de.wikipedia.org/w/index.php?title=AC%2FDC&oldid=1", "AC/DC", "de"),
    "a script's variant": ("https://zh.wikipedia.org/zh-tw/%E6%B9%96", "湖", "zh"),
    "another host": ("http://localhost:8080/wiki/Orn", "Orn", None),
    "a title": ("AC/DC", "AC/DC", None),
}


def text_of(response):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", response.text)).split())


@pytest.mark.parametrize(("text", "title", "lang"), ADDRESSES.values(), ids=list(ADDRESSES))
def test_an_address_names_a_page(text, title, lang):
    assert page_named(text) == (title, lang)


def test_search_finds_words_in_any_order_and_an_article_known_only_by_its_concept(client):
    assert "Lake Orn" in text_of(client.get("/?q=orn,+lake"))
    assert "Lake Vey" in text_of(client.get("/?q=https://es.wikipedia.org/wiki/Lago_Vey"))


def test_the_editors_wiki_is_the_default_and_a_links_own_wins(client):
    assert "German Ornsee" in text_of(client.get("/compare?article=Lake+Orn"))
    client.get("/?wiki=es")
    assert "English Lake Orn Spanish Lago Orn" in text_of(client.get("/compare?article=Lago+Orn"))
    other = text_of(client.get("/compare?article=Lake+Orn&from=en&to=de"))
    assert "German Ornsee" in other
    assert "Your wiki: Spanish" in other
    assert "Your wiki: Spanish" in text_of(client.get("/?wiki=nonsense"))


def test_doubt_and_new_sentences_are_shown(client, monkeypatch):
    def doubtful(*arguments, compare=Advisor.compare):
        result = compare(*arguments)
        new = ["Admiral Kostrin burned it in 1788."]
        present = [replace(p, certain=False, probability=0.61, new=new) for p in result.present]
        missing = [replace(gap, certain=False) for gap in result.missing]
        return replace(result, present=present, missing=missing)

    monkeypatch.setattr(Advisor, "compare", doubtful)
    page = client.get("/compare?article=Lake+Orn&from=en&to=es")
    assert "in 1342. <mark>Admiral Kostrin burned it in 1788.</mark>" in page.text
    for words in ("Perhaps present", "Perhaps missing", "uncertain · 61%", "a computer’s guess"):
        assert words in text_of(page)


def test_not_written_yet_is_said_only_when_it_is_true(client):
    exists = text_of(client.get("/recommend?article=Lake+Vey&from=en&lang=es"))
    assert "This article exists" in exists
    assert "Not written yet" not in exists
    assert "Not written yet" in client.get("/recommend?article=Lake+Vey&from=en&lang=de").text
    assert "cannot tell" in client.get("/recommend?article=Villaluna&from=es&lang=de").text


def test_recommendations_that_were_cut_can_be_seen(client):
    page = client.get("/recommend?article=Lago+Orn&lang=es&top=1").text
    link = html.unescape(re.search(r'id="more">.*?href="(.*?)"', page)[1])
    assert 'id="more"' not in client.get(link).text


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("/compare?article=Nowhere&from=en&to=es", "no_article"),
        ("/compare?article=Lake+Vey&from=en&to=de", "unwritten"),
        ("/compare?article=Lake+Vey&from=en&to=es", "no_copy"),
        ("/compare?article=Villaluna&to=es", "no_source"),
        ("/compare?article=Paris&from=en&to=en", "same_wiki"),
        ("/recommend?lang=fi", "unknown_wiki"),
        ("/title?lang=en", "bad_request"),
        ("/absent?", "not_found"),
    ],
)
def test_errors_are_in_the_interfaces_language(path, code, client):
    page = client.get(f"{path}&ui=ru")
    assert page.status_code in (400, 404)
    assert all(part in page.text for part in re.split(r"{\w+}", messages("ru")[f"error_{code}"]))


def test_a_titles_examples_are_articles_where_the_sections_matched(client, own_lakes):
    (found,) = wikiweave.explain_titles("History", "en", "es", own_lakes)
    best, *others = found.candidates
    assert best.examples
    assert any(other.shared_articles and not other.examples for other in others)
    page = "/title?lang=en&title=History&to=es"
    assert best.features[0].name not in client.get(page).text
    assert best.features[0].name in client.get(f"{page}&features=1").text


def test_an_answer_is_kept_until_its_articles_change(connect, wikis, monkeypatch):
    monkeypatch.setattr("wikiweave.corpus.articles.live.FRESH_SECONDS", 0)
    wikis.add(en=("Today", ENGLISH), es=("Hoy", SPANISH))
    answers = connect(api_url=wikis.url).app.state.service.build.answers
    first = answers.compare("Today", "en", "es").comparison
    assert answers.compare("Today", "en", "es").comparison is first
    wikis.add(en=("Today", ENGLISH), es=("Hoy", f"{SPANISH}== Clima ==\nFrío."))
    assert first.missing
    assert not answers.compare("Today", "en", "es").comparison.missing


def test_a_wiki_that_cannot_be_reached_is_named(connect, wikis, monkeypatch):
    wikis.add(en=("Today", ENGLISH), es=("Hoy", SPANISH), de=("Heute", GERMAN))
    client = connect(api_url=wikis.url)
    live = client.app.state.service.build.advisor.articles

    def find(lang, titles, links_to=None, find=live.find):
        if lang == "de":
            raise NetworkError("No answer.")
        return find(lang, titles, links_to)

    monkeypatch.setattr(live, "find", find)
    for path in ("/recommend?article=Hoy&lang=es", "/compare?article=Hoy&to=es"):
        assert "could not be reached, and are left out: German" in text_of(client.get(path))
