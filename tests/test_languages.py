import pytest

from wikiweave.languages import is_wiki_code, language_code, title_key, wiki_code

CODES = {
    " EN ": "en",
    "enwiki": "en",
    "de.wikipedia.org": "de",
    "zh_min_nanwiki": "zh-min-nan",
    "be_x_oldwiki": "be-tarask",
    "nb": "no",
    "simplewiki": "simple",
    "en-simple": "simple",
}
LANGUAGE_CODES = {
    "no": "nb",
    "zh-yue": "yue",
    "zh-min-nan": "nan",
    "als": "gsw",
    "bh": "bho",
    "zh-classical": "lzh",
    "bat-smg": "sgs",
    "fiu-vro": "vro",
    "roa-rup": "rup",
    "simple": "simple",
    "be-tarask": "be-tarask",
    "nrm": "nrm",
}


@pytest.mark.parametrize(("wiki", "code"), LANGUAGE_CODES.items())
def test_content_translations_code_leads_back_to_the_wiki(wiki, code):
    assert (language_code(wiki), wiki_code(code)) == (code, wiki)


@pytest.mark.parametrize(("name", "code"), CODES.items())
def test_a_wiki_has_one_code(name, code):
    assert wiki_code(name) == code
    assert is_wiki_code(code)


@pytest.mark.parametrize("name", ["commonswiki", "metawiki", "enwiktionary", "../en", ""])
def test_other_projects_are_no_wikipedias(name):
    assert not is_wiki_code(wiki_code(name))


def test_titles_compare_whatever_their_case_width_and_spacing():
    assert title_key(" Straße\xa0 ＵＮＤ Weg") == title_key("strasse und weg")


def test_a_title_may_be_pasted_from_wikitext_or_an_address():
    assert title_key("== Early life ==") == title_key("Early_life") == "early life"
    assert title_key("== x") == "== x"
