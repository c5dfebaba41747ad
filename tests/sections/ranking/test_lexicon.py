import numpy as np

from wikiweave.sections.ranking.lexicon import covering_titles


def test_source_titles_make_three_quarters_of_all_uses():
    assert covering_titles(np.array([10, 60, 20, 10])).tolist() == [False, True, True, False]
    assert covering_titles(np.array([2, 1, 1, 1])).all()
