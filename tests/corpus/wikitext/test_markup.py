import pytest

from wikiweave.corpus.wikitext.markup import count_markup

SECTIONS = {
    "heading alone": ("", {}),
    "prose": ("\nA.<ref>b</ref>", {"footnotes": 1}),
    "reference list": ("\n<references />", {"reference_lists": 1}),
    "notes": (
        "\n<references group=n/>",
        {"reference_lists": 1, "grouped_lists": 1, "parameters": 1},
    ),
    "articles": ("\n* [[A]]\n#[[B]]", {"items": 2, "link_items": 2}),
    "sites": ("\n* [https://a.example A]", {"items": 1, "url_items": 1, "urls": 1}),
    "books": ("\n* B: ''C''. ISBN 1", {"items": 1, "italics": 1, "isbns": 1}),
    "citations": (
        "\n* {{c|t=A}}",
        {"items": 1, "template_items": 1, "templates": 1, "parameters": 1},
    ),
    "gallery": ("\n<gallery>\nA.jpg\n</gallery>", {"tables": 1}),
}


@pytest.mark.parametrize(("body", "counts"), SECTIONS.values(), ids=list(SECTIONS))
def test_markup_is_counted_without_the_heading(body, counts):
    found = count_markup("== {{A}} ==" + body)._asdict()
    assert {name: count for name, count in found.items() if count} == counts
