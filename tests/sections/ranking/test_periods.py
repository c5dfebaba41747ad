import numpy as np
import pytest

from wikiweave.sections.ranking.periods import TitleNumbers

EXCLUDED = {
    "years": ("2000", "2001", True),
    "Roman numerals": ("17th century", "XVIII secul", True),
    "a numeral with an ending": ("XVIIIe siècle", "18. Jahrhundert", False),
    "a last letter": ("World War I", "II Guerra Mundial", True),
    "an article that looks like a numeral": ("I primi anni", "1920s", False),
    "a short decade": ("1980s", "Anni '80", False),
    "other digits": ("১৯৭১", "1971", False),
    "one end in common": ("Youth (1879–1896)", "Jeunesse (1879-1895)", False),
    "no number on one side": ("World War II", "Zweiter Weltkrieg", False),
}


@pytest.mark.parametrize(("first", "second", "is_excluded"), EXCLUDED.values(), ids=list(EXCLUDED))
def test_titles_of_different_periods_exclude_each_other(first, second, is_excluded):
    row = np.zeros(1, np.int64)
    assert TitleNumbers([first]).exclude(row, TitleNumbers([second]), row)[0] == is_excluded
