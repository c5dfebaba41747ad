import pytest
from hypothesis import given
from hypothesis import strategies as st
from transformers import AutoTokenizer

from wikiweave.links.data.paragraphs import Anchor, Paragraph
from wikiweave.links.data.windows import tokenise
from wikiweave.vectors.models import MINILM

WORDS = ["otter", "Hippopotamuses", "東京", "the", "Köln", "<mask>"]


@pytest.fixture(scope="module")
def tokenizer():
    return AutoTokenizer.from_pretrained(MINILM)


@given(words=st.lists(st.tuples(st.sampled_from(WORDS), st.booleans()), min_size=1, max_size=60))
def test_every_anchor_is_whole_in_one_window_however_long_the_paragraph(tokenizer, words):
    text, anchors = "", []
    for word, is_link in words:
        if is_link:
            anchors.append(Anchor(len(text), len(text) + len(word), WORDS.index(word)))
        text += word + " "
    paragraph = Paragraph(text, anchors)
    ((_, windows),) = tokenise([paragraph], tokenizer, 24)
    ((_, masked),) = tokenise([paragraph], tokenizer, 24, masked=True)
    found = [(w.tokens[a.start : a.end], a.label) for w in windows for a in w.anchors]
    assert [label for _, label in found] == [anchor.label for anchor in anchors]
    assert all(
        tokenizer.decode(tokens).strip() == WORDS[label].replace("<mask>", "<unk>")
        for tokens, label in found
    )
    for window, hidden in zip(windows, masked, strict=True):
        assert len(hidden.tokens) == len(window.tokens) <= 24
        assert tokenizer.mask_token_id not in window.tokens
        for start, end, _ in hidden.anchors:
            assert set(hidden.tokens[start:end]) == {tokenizer.mask_token_id}
