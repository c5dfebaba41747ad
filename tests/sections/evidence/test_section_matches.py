import numpy as np
import pyarrow as pa
import pytest

from wikiweave.sections.evidence.dictionaries import empty_dictionary
from wikiweave.sections.evidence.section_matches import SharedSections, match_sections
from wikiweave.sections.evidence.terms import TERMS

ARTICLES, SECTIONS = 150, 5


def wiki(topics, numbers):
    nothing = pa.array([[]] * topics.size, TERMS)
    columns = {"key": topics.ravel().astype(str), "words": nothing, "links": nothing}
    columns |= {"level": np.full(topics.size, 2), "characters": np.full(topics.size, 100)}
    article = np.repeat(np.arange(len(topics)), topics.shape[1])
    return SharedSections(article, pa.table(columns | {"numbers": pa.array(numbers, TERMS)}))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("clue", ["numbers", "titles"])
def test_whichever_clue_holds_for_two_wikis_decides(clue, seed):
    random = np.random.default_rng(seed)
    own = np.arange(ARTICLES * SECTIONS).reshape(ARTICLES, SECTIONS)
    order = random.permuted(own, axis=1)
    topics = np.array([random.choice(25, SECTIONS, replace=False) for _ in own])
    topics = topics if clue == "titles" else own
    numbers = [[n] * (clue == "numbers") for n in own.ravel()]
    b = wiki(topics.ravel()[order], [numbers[n] for n in order.ravel()])
    i, j, probability = match_sections(wiki(topics, numbers), b, ARTICLES, empty_dictionary())
    is_right = order.ravel()[j] == i
    assert max(np.bincount(i, probability).max(), np.bincount(j, probability).max()) < 1.05
    is_best = probability.reshape(-1, SECTIONS).argmax(1) == is_right.reshape(-1, SECTIONS).argmax(
        1
    )
    assert is_best.mean() > 0.85


def test_empty_sections_are_matched_by_their_headings_and_not_by_position():
    small = wiki(np.array([["geografeja", "demografeja"]] * 30), [[]] * 60)
    large = wiki(np.array([["geography", "demographics", "economy", "culture"]] * 30), [[]] * 120)
    i, j, probability = match_sections(small, large, 30, empty_dictionary())
    assert j[i == 1][probability[i == 1].argmax()] == 1
