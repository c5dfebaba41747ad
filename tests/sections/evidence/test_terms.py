import numpy as np
import pyarrow as pa
import pytest

from wikiweave.sections.evidence.contents import section_contents
from wikiweave.sections.evidence.terms import term_of, text_terms, title_terms

ALIKE = {
    "case and punctuation": ("(History).", "history"),
    "endings": ("Geography", "geographical"),
    "accents": ("Geògrafia", "geografia"),
    "scripts": ("История", "istoriya"),
    "elision": ("dell'economia", "dell economia"),
    "no spaces": ("日本の歴史", "日本 の 歴史"),
}


@pytest.mark.parametrize(("first", "second"), ALIKE.values(), ids=list(ALIKE))
def test_spellings_of_one_word_are_one_term(first, second):
    rows = title_terms(pa.array([first, second, "other"]))
    assert set(rows[[0]].indices) == set(rows[[1]].indices) != set(rows[[2]].indices)


def test_numbers_are_read_in_any_digits_and_footnote_marks_are_not():
    words, numbers = text_terms(pa.array(["", "In (1920–1930), a war.[3]", "১৯২০ x y z"]), 2)
    assert list(zip(numbers.row, numbers.term, strict=True)) == [
        (1, term_of("1920")),
        (1, term_of("1930")),
        (2, term_of("1920")),
    ]
    assert words.term.tolist() == [term_of("in"), term_of("x")]


def test_a_section_holds_its_subsections_and_nothing_of_the_next_article():
    rows = [(0, "", "Born 1900"), (2, "a", "one"), (3, "b", "two 1950"), (4, "c", "three")]
    rows += [(0, "", "A lake"), (3, "d", "four"), (2, "", "five")]
    level, key, text = zip(*rows, strict=True)
    columns = {"concept": ["Q"] * 7, "section": [0, 1, 2, 3, 0, 1, 2], "level": level}
    sections = pa.record_batch(columns | {"key": key, "text": text})
    a, b, d = section_contents(sections, np.array([3]), pa.array(["Q7"])).to_pylist()
    for row, words in (a, "one two three"), (b, "two three"), (d, "four"):
        assert set(row["words"]) == set(map(term_of, words.split()))
    assert (a["links"], b["links"], d["links"]) == ([term_of("Q7")], [term_of("Q7")], [])
    assert (a["characters"], a["dated_subject"], d["dated_subject"]) == (16, 1, 0)
    assert b["years"] > a["years"] > d["years"] == 0
