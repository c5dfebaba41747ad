import pytest
from hypothesis import given
from hypothesis import strategies as st

from wikiweave.vectors.sentences import sentences_of

CASES = {
    "initials": ["J. R. Orn saw St. Vey.", "It was cold."],
    "an ordinal": ["Er kam am 3. Mai 1709.", "Es schneite."],
    "a danda": ["झील गहरी है।", "यह ठंडी है।"],
    "a Chinese run-on": ["湖" * 10 + "，" + "水" * 20 + "，", "山" * 25 + "。", "很冷，很深。"],
}


@pytest.mark.parametrize("sentences", CASES.values(), ids=list(CASES))
def test_text_is_divided_into_its_sentences(sentences):
    assert sentences_of(" ".join(sentences)) == sentences


@given(st.text("Ab1. !\n，。湖", max_size=120))
def test_sentences_keep_all_of_the_text_as_it_stands(text):
    sentences = sentences_of(text)
    assert all(sentence in text for sentence in sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())
