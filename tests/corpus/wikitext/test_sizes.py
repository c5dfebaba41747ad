import wikiweave
from wikiweave.corpus.wikitext.sizes import section_sizes, section_sources


def test_sizes_are_those_of_the_wikitext():
    text = "é\n<!--\n== No ==\n-->\n== A ==\n[[b]]\n=== C ===\né"
    sections = wikiweave.parse_wikitext(text).sections
    sizes = section_sizes(section_sources(text, sections), sections)
    assert sizes == [(21, 20), (14, 6), (12, 11)]
