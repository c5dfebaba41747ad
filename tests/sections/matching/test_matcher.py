from hypothesis import given
from hypothesis import strategies as st

from wikiweave.corpus.articles.outline import Outline
from wikiweave.corpus.articles.version import ArticleVersion
from wikiweave.corpus.wikitext.sections import Section
from wikiweave.sections.advice.advisor import Advisor
from wikiweave.sections.advice.gaps import TakenTitles, gaps_of
from wikiweave.workspace.folder import open_workspace


@given(st.lists(st.integers(1, 6), max_size=12))
def test_every_section_belongs_to_one_top_section(levels):
    sections = [Section(0, ""), *(Section(level, "A") for level in levels)]
    outline = Outline(ArticleVersion("en", "A", sections, [], {}))
    assert [p for top in outline.tops for p in outline.subtree(top)] == [*range(1, len(sections))]
    assert {place for place, level in enumerate(levels, 1) if level <= 2} <= set(outline.tops)


def test_an_appendix_is_present_if_any_serves_its_purpose_and_so_is_a_repeat(lake_workspace):
    def read(lang, *headings):
        sections = [Section(0, ""), *(Section(2, heading) for heading in headings)]
        return advisor.encoder.encode(ArticleVersion(lang, "A", sections, [], {}))

    advisor = Advisor(open_workspace(lake_workspace))
    ours = read("en", "History", "Climate", "History", "Notes", "References", "See also")
    matching = advisor.match(ours, read("de", "Geschichte", "Anmerkungen", "Belege", "Fußnoten"))
    assert [gap.heading for gap in gaps_of(matching, advisor.titles)] == ["Climate", "See also"]
    assert "Einzelnachweise" in TakenTitles(matching.evidence.target, advisor.titles)
