import pytest

import wikiweave
from wikiweave.corpus.articles.version import ArticleVersion
from wikiweave.corpus.wikitext.sizes import section_sizes
from wikiweave.sections.advice.advisor import Advisor
from wikiweave.workspace.folder import open_workspace

HISTORY = "== History ==\nCount Tarvik founded Belmora in 1342.\n"
GEOGRAPHY = "== Geography ==\nMount Halvard is 4500 m above Dunmark.\n"
CLIMATE = "=== Climate ===\nSnow lies long, as in [[Vienna]].\n"
HISTORIA = "== Historia ==\nEl conde Tarvik fundó Belmora en 1342.\n"
GEOGRAFIA = "== Geografía ==\nEl monte Halvard está 4500 m sobre Dunmark.\n"


@pytest.fixture(scope="module")
def recommend(lake_workspace):
    advisor = Advisor(open_workspace(lake_workspace))

    def version(lang, wikitext):
        sections = wikiweave.parse_wikitext(wikitext, lang).sections
        return ArticleVersion(lang, "A", sections, section_sizes(None, sections), {})

    def run(spanish, **others):
        versions = [version(*other) for other in others.items()]
        result = advisor.recommend_for(version("es", spanish), versions, top=10)
        return {s.title: s for s in result.sections if s.languages}, result

    return run


def test_a_missing_subsection_goes_into_its_parents_counterpart(recommend):
    found, result = recommend(GEOGRAFIA, en=HISTORY + GEOGRAPHY + CLIMATE)
    climate, history = found["Clima"], found["Historia"]
    assert (climate.level, climate.after, climate.languages) == (3, "Geografía", {"en": "Climate"})
    assert [concept.title for concept in climate.concepts] == ["Viena"]
    assert (history.level, history.position, climate.position) == (2, 1, 2)
    assert "=== Clima ===\n<!-- ↑ Geografía" in result.wikitext


@pytest.mark.parametrize("heading", ["=== Clima ===", "== Clima =="])
def test_what_the_article_has_at_any_level_is_not_offered(heading, recommend):
    spanish = f"{GEOGRAFIA}{HISTORIA}{heading}\nNieva."
    assert recommend(spanish, en=HISTORY + GEOGRAPHY + CLIMATE)[0] == {}


@pytest.mark.parametrize("heading", ["== Clima y suelos ==", "=== A clima ==="])
def test_a_longer_heading_covers_its_part_and_the_subject_is_no_part(heading, recommend):
    spanish = f"{GEOGRAFIA}{HISTORIA}{heading}\nPiedras."
    assert recommend(spanish, de="== Klima ==\nEs schneit.")[0] == {}


def test_a_missing_section_comes_before_its_subsections(recommend):
    found, result = recommend(HISTORIA, en=HISTORY + GEOGRAPHY + CLIMATE)
    assert (list(found), result.unnamed) == (["Geografía"], {})


def test_it_is_a_section_if_any_version_makes_it_one(recommend):
    found, _ = recommend(GEOGRAFIA, en=GEOGRAPHY + CLIMATE, de="== Klima ==\nEs schneit.")
    assert (found["Clima"].level, set(found["Clima"].languages)) == (2, {"de", "en"})


def test_a_nested_appendix_is_offered_as_a_section(recommend):
    found, _ = recommend(HISTORIA, en=HISTORY + "== Annexes ==\n=== References ===\n")
    assert (found["Referencias"].level, found["Referencias"].after) == (2, "Historia")
