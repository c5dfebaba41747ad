import pytest

from wikiweave.links.mentions.candidates import LinkCandidate
from wikiweave.links.mentions.words import Words
from wikiweave.links.suggestions.conventions import is_date, is_unit

DATES = {
    "en": ["7 June", "June 1999", "1850s", "19th century", "Tuesday", "44 BC"],
    "fr": ["1er juillet", "XIXe siècle", "lundi"],
    "es": ["3 de abril de 1990", "siglo XIX"],
    "de": ["3. Oktober", "18. Jahrhundert"],
    "it": ["XV secolo", "aprile"],
    "el": ["25 Μαρτίου", "Κυριακή"],
    "ja": ["1868年", "7月7日", "19世紀", "金曜日"],
}
OTHERS = {
    "en": ["Apollo 11", "World War II", "May Day", "Year"],
    "ja": ["月", "日本", "第2次世界大戦"],
}
UNITS = {
    "a name": ("en", "It is 9 kilometres long", "kilometres", True),
    "a symbol": ("de", "Es wiegt 3 kg.", "kg", True),
    "with a capital": ("de", "Er ist 40 Meter hoch", "Meter", True),
    "no space": ("ja", "高さ3万フィート", "フィート", True),
    "two words": ("en", "At 100 degrees Celsius", "Celsius", True),
    "no number": ("en", "The metre is a unit", "metre", False),
    "no unit": ("en", "In 1945 Germany lost", "Germany", False),
}


@pytest.mark.parametrize(("phrases", "expected"), [(DATES, True), (OTHERS, False)])
def test_dates_are_told_from_names(phrases, expected):
    spans = [(LinkCandidate(0, 1, "", p, None), lang) for lang in phrases for p in phrases[lang]]
    assert [
        s.phrase for s, lang in spans if is_date(s, Words(s.phrase), lang, None) != expected
    ] == []


def test_a_language_without_a_calendar_has_the_english_title():
    assert is_date(LinkCandidate(0, 1, "", "Solnys", "Solnys"), Words("Solnys"), "ltg", "October")


def test_an_era_before_its_year_is_a_date():
    era = LinkCandidate(0, 1, "", "平成", None)
    assert [is_date(era, Words(t), "ja", None) for t in ("平成3年", "平成の歌")] == [True, False]


@pytest.mark.parametrize(("lang", "text", "phrase", "expected"), UNITS.values(), ids=list(UNITS))
def test_a_unit_after_a_number(lang, text, phrase, expected):
    first = (words := Words(text)).words.index(phrase)
    assert is_unit(LinkCandidate(first, first + 1, "", phrase, None), words, lang, None) == expected
