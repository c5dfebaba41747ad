"""The cases are model-written. `{{top}}`, `{{row}}` and `{{foot}}` have no rule."""

import pytest

from wikiweave import parse_wikitext

TABLES = {
    "closed by a template": "A\n{|\n| x\n{{foot}}\nB",
    "closed by a known template": "A\n{|\n| x {{s-end}}B",
    "prose on the closer's line": "A\n{|\n| x\n{{foot}}B",
    "closer on the last row": "A\n{|\n| x {{foot}}\nB",
    "opened by a template": "A\n{{top}}\n! x\n|-\n| x\n|}\nB",
    "opened with attributes": 'A\n{{top}} class="x"\n| x\n|}\nB',
    "both by templates": "A\n{{top}}\n| x\n{{foot}}\nB\n{{navigation}}",
    "row that starts with a template": "A\n{{top}}\n{{row}}x || x\n{{row}} x !! x\n{{foot}}\nB",
    "cells of several lines": "A\n{{top}}\n| x\nx\n\n* x\n|-\n| x\n{{flag}} x\n{{foot}}\nB",
    "template in a cell": "A\n{|\n| x\n{{flag}}\nx\n|-\n| x\n{{foot}}\nB",
    "templates in a closed table's cell": "A\n{|\n|\n{{flag}}\nx\n{{flag}}\n|-\n| x\n|}\nB",
    "list template in a cell": "A\n{|\n| x\n{{plainlist|\n* x\n* x}}\n|-\n| x\n|}\nB",
    "inner one closed by a template": "A\n{|\n|\n{|\n| x\n{{foot}}\nx\n|}\nB\n{{navigation}}",
    "outer one closed by a template": "A\n{|\n|\n{|\n| x\n|}\nx\n{{foot}}\nB",
    "both closed by templates": "A\n{|\n|\n{|\n| x\n{{foot}}\n{{foot}}\nB",
    "HTML closed by a template": "A<table><tr><td>x\n\nx</td></tr>{{foot}}B",
    "HTML opened by a template": "A\n{{top}}\n<tr><td>x</td><td>x</td></tr></table>B",
    "escaped": "A\n{{(!}} class=x\n{{!-}}\n{{!}} x {{!!}} x\n{{!)}}\nB",
    "never closed": "A\n{|\n| x\nx\n\nB",
    "hidden columns": 'A\n{| class="multicol" style="display:none"\n| x\n|}\nB',
}
OPENERS, CLOSERS = ["{|", "{{top}}"], ["|}", "{{foot}}"]
FORMS = [f"{opener}\n|-\n| x || [[x]]\n{closer}" for opener in OPENERS for closer in CLOSERS]
COLUMNS = {
    "known templates": "{{col-begin}}\n{{col-2}}\n* [[A]]\n{{col-2}}\n* [[B]]\n{{col-end}}",
    "mixed with markup": "{{col-begin}}\n|\n* [[A]]\n| width=50% | [[B]]\n|}",
    "unknown templates": "{{top}}\n|\n* [[A]]\n| valign=top |\n* [[B]]\n{{foot}}",
    "wikitext": '{| class="col-begin wide"\n|-\n| valign=top |\n* [[A]]\n|\n* [[B]]\n|}',
    "HTML": '<table class="multicol"><tr><td>\n* [[A]]\n</td><td>\n* [[B]]\n</td></tr></table>',
    "around a table": "{| class=columns\n|\n* [[A]]\n{|\n| [[x]]\n|}\n|\n* [[B]]\n|}",
}


def text_of(wikitext):
    return "\n".join(section.text for section in parse_wikitext(wikitext).sections)


@pytest.mark.parametrize("wikitext", TABLES.values(), ids=list(TABLES))
def test_a_table_goes_and_the_prose_around_it_stays(wikitext):
    assert text_of(wikitext) == "A\nB"


@pytest.mark.parametrize("first", FORMS)
@pytest.mark.parametrize("second", FORMS)
@pytest.mark.parametrize("third", FORMS)
def test_prose_between_tables_stays(first, second, third):
    assert text_of(f"A\n{first}\nB\n{second}\nC\n{third}\nD") == "A\nB\nC\nD"


@pytest.mark.parametrize("wikitext", COLUMNS.values(), ids=list(COLUMNS))
def test_lists_in_columns_stay(wikitext):
    (section,) = parse_wikitext(wikitext).sections
    assert (section.text, [link.target for link in section.links]) == ("A\nB", ["A", "B"])


def test_a_heading_ends_a_table_that_is_never_closed():
    assert text_of("A\n{|\n| x\n== H ==\nB") == "A\nB"


def test_pipes_in_captions_start_no_table():
    picture = "[[File:a.png|{{legend}}\n|x]]"
    assert "B" in text_of(f"A\n{picture}\n\nB\n\n{picture}\nC")
