import wikiweave
from wikiweave.corpus.wikitext.sizes import section_sizes


def test_sizes_are_those_of_the_wikitext():
    text = "é\n<!--\n== No ==\n-->\n== A ==\n[[b]]\n=== C ===\né"
    sizes = section_sizes(text, wikiweave.parse_wikitext(text).sections)
    assert sizes == [(21, 20), (14, 6), (12, 11)]
