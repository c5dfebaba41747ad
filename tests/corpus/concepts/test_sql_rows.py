from hypothesis import given
from hypothesis import strategies as st

from tests.dumps import sql_dump
from wikiweave.corpus.concepts.sql_rows import sql_rows, sql_text
from wikiweave.workspace.table import new_tally

TEXTS = st.lists(st.sampled_from(["'", '"', "\\", "),(", "\n", "\0", "NULL", "é", ";", " "]))


@given(st.lists(st.tuples(st.integers(0, 99), TEXTS.map("".join))), st.booleans())
def test_any_values_come_back_in_either_layout(rows, row_per_line):
    dump = sql_dump("t", ["t_id", "t_text"], rows, row_per_line=row_per_line).encode()
    tally = new_tally()
    found = sql_rows([dump], ["t_id", "t_text"], ["t_text", "t_id"], tally)
    assert [(int(number), sql_text(text)) for text, number in found] == rows
    assert (tally["read"]["footers"], tally["dropped"]) == (1, {})


def test_a_malformed_row_is_counted_and_its_neighbours_are_kept():
    tally = new_tally()
    line = b"INSERT INTO `t` VALUES (1,'a'),(2),(3,NULL);"
    assert list(sql_rows([line], "ab", "b", tally)) == [[b"'a'"], [b"NULL"]]
    assert tally["dropped"] == {"malformed row": 1}
