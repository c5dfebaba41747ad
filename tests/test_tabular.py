import codecs
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wikiweave.errors import InputError
from wikiweave.tabular import read_lines, read_rows, spreadsheet_safe

ROWS = [["en", "Washington, D.C."], ["de", "Köln"]]
SAVED = {
    "tabs": "lang\ttitle\nen\tWashington, D.C.\nde\tKöln\n",
    "commas": 'lang,title\nen,"Washington, D.C."\nde,Köln\n',
    "semicolons": "lang;title\r\nen;Washington, D.C.\r\nde;Köln",
    "tabs from a spreadsheet": 'lang\ttitle\nen\t"Washington, D.C."\nde\tKöln\n',
    "all quoted": '"lang"\t"title"\n"en"\t"Washington, D.C."\n"de"\t"Köln"\n',
    "title above": "My table\n\nLang;Title\nen;Washington, D.C.\nde;Köln\n",
    "empty rows": "lang;title\n\n;\nen;Washington, D.C.\n ; \nde;Köln\n\n",
    "other columns": "note;TITLE;lang\nx; Washington, D.C. ;en\n;Köln;de\n",
    "header repeated": "lang;title\nen;Washington, D.C.\nlang;title\nde;Köln\n",
    "old line ends": "lang;title\ren;Washington, D.C.\rde;Köln\r",
}
ENCODINGS = {
    "utf-8": b"",
    "utf-8-sig": b"",
    "utf-16-le": codecs.BOM_UTF16_LE,
    "utf-16-be": codecs.BOM_UTF16_BE,
}
REFUSED = {
    "no header": (b"en\tOtter\n", "no header"),
    "unquoted separator": (b"lang,title\nen,Washington, D.C.\n", "line 2: 3 cells"),
    "open quote": (b'lang,title\nen,"Otter\nde,Otter\n', "line 2: a quoted cell"),
    "legacy encoding": ("lang,title\nde,Köln\n".encode("cp1252"), "Save it as UTF-8"),
    "UTF-16 without a mark": ("lang,title\n".encode("utf-16-le"), "Save it as UTF-8"),
    "legacy encoding far down": (b"lang,title\n" + b"en,a\n" * 9999 + b"de,\xf6", "as UTF-8"),
    "one huge line": (b"x" * 200_000, "has a line of over"),
}


def rows_of(data):
    return [cells for _, cells in read_rows(io.BytesIO(data), "t.csv", ["lang", "title"])]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", SAVED.values(), ids=list(SAVED))
def test_any_way_of_saving_gives_the_same_rows(text, encoding):
    assert rows_of(ENCODINGS[encoding] + text.encode(encoding)) == ROWS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_table_is_streamed_and_a_block_may_end_anywhere(encoding, monkeypatch):
    monkeypatch.setattr("wikiweave.tabular._READ_BYTES", 1)
    stream = io.BytesIO(("lang,title\r\n" + "ja,𠮷\u2028野\r\n" * 50).encode(encoding))
    rows = read_rows(stream, "t.csv", ["lang", "title"])
    assert next(rows) == (2, ["ja", "𠮷\u2028野"])
    assert stream.tell() < 100
    assert [number for number, _ in rows] == list(range(3, 52))


@pytest.mark.parametrize(("saved", "cause"), REFUSED.values(), ids=list(REFUSED))
def test_an_ambiguous_table_is_refused_with_the_cause(saved, cause):
    with pytest.raises(InputError, match=f"t.csv.*{cause}"):
        rows_of(saved)


def test_quotes_in_a_tab_separated_title_are_text():
    assert rows_of(b'lang\ttitle\nen\t"Heroes"\nen\t"Weird Al" Yankovic\n') == [
        ["en", '"Heroes"'],
        ["en", '"Weird Al" Yankovic'],
    ]


@given(st.text("=+-@'a1", min_size=1, max_size=5) | st.sampled_from(['"a, b"', '"a""b"', '"a"']))
def test_a_guarded_cell_is_no_formula_and_reads_back(title):
    cell = spreadsheet_safe(title)
    assert cell[0] not in "=+-@"
    assert rows_of(f"lang\ttitle\nen\t{cell}\n".encode()) == [["en", title]]


def test_a_list_of_titles_may_have_a_mark_and_blank_lines(tmp_path):
    (tmp_path / "titles.txt").write_text(" History \r\n\r\nKöln\r\n", encoding="utf-16")
    assert read_lines(tmp_path / "titles.txt") == ["History", "Köln"]


@pytest.mark.parametrize(("text", "encoding"), [("Köln", "cp1252"), ("History", "utf-16-le")])
def test_a_list_of_titles_in_another_encoding_is_refused(text, encoding, tmp_path):
    (tmp_path / "titles.txt").write_text(text, encoding=encoding)
    with pytest.raises(InputError, match="Save it as UTF-8"):
        read_lines(tmp_path / "titles.txt")
