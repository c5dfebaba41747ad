import json
import re

import pytest
from babel import Locale

from wikiweave.corpus.sites.site import FACTS_FILE
from wikiweave.language_names import language_name, own_name
from wikiweave.storage import PACKAGE
from wikiweave.web.addresses import translation_address, wikipedia_address
from wikiweave.web.confidence import confidence
from wikiweave.web.wording import INTERFACE_LANGUAGES, Wording, messages


def fields(message):
    return set(re.findall(r"{(\w+)}", message if isinstance(message, str) else message["other"]))


@pytest.mark.parametrize("lang", INTERFACE_LANGUAGES)
def test_every_language_has_every_message_with_its_fields_and_plurals(lang):
    own, english = messages(lang), messages("en")
    assert {key: fields(own[key]) for key in own} == {key: fields(english[key]) for key in english}
    forms = set(map(Locale(lang).plural_form, range(1, 200)))
    assert all(forms <= own[key].keys() for key in own if "count" in fields(own[key]))
    assert not re.search(r"--\w|wikiweave", str(own))


def test_every_error_code_has_a_message():
    sources = "".join(path.read_text("utf-8") for path in PACKAGE.rglob("*.py"))
    assert {f"error_{code}" for code in re.findall(r'\bcode="(\w+)"', sources)} <= {*messages("en")}


def test_numbers_choose_their_form_and_fields_stay_text():
    assert [Wording("ru")("words", count=n) for n in (21, 3, 11)] == [
        "21 слово",
        "3 слова",
        "11 слов",
    ]
    assert Wording("ar")("words", count=2) == "كلمتان"
    assert Wording("en")("after", heading="<b>") == "After <bdi>&lt;b&gt;</bdi>"


def test_a_percentage_never_passes_the_threshold_of_another_word():
    shown = [(Wording("en").percent(p), confidence(p)) for p in (0.499, 0.799, 0.8)]
    assert shown == [("49%", "weak_guess"), ("79%", "uncertain"), ("80%", "very_likely")]


@pytest.mark.parametrize("lang", INTERFACE_LANGUAGES)
def test_every_wiki_has_a_name_of_its_own(lang):
    codes = json.loads(FACTS_FILE.read_bytes()).keys() - {"*"}
    assert len({language_name(code, lang) for code in codes} - codes) == len(codes)
    assert all(own_name(code) != code for code in codes)


def test_links_to_wikipedia():
    assert wikipedia_address("en", "Who? & I", "A #1").endswith("/wiki/Who%3F_%26_I#A_%231")
    assert translation_address("en", "A b", "no", "C") == (
        "https://no.wikipedia.org/wiki/Special:ContentTranslation?page=A+b&from=en&to=nb&section=C"
    )
