"""An article's headings as a tree."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from wikiweave.corpus.articles.version import ArticleVersion
from wikiweave.languages import title_key

MIN_MARKUP_CHARACTERS = 200


@dataclass(frozen=True)
class Outline:
    """Sections go by their places in the version, where 0 is the lead."""

    version: ArticleVersion

    @property
    def lang(self) -> str:
        return self.version.lang

    def heading(self, place: int) -> str:
        return self.version.sections[place].heading

    @cached_property
    def ends(self) -> list[int]:
        """For each section, the place after its last subsection."""
        sections = self.version.sections
        ends, unclosed = [1, *[len(sections)] * (len(sections) - 1)], list[int]()
        for place, section in enumerate(sections[1:], 1):
            # A stray level-1 heading does not swallow the article.
            while unclosed and max(sections[unclosed[-1]].level, 2) >= section.level:
                ends[unclosed.pop()] = place
            unclosed.append(place)
        return ends

    @cached_property
    def tops(self) -> list[int]:
        """The named sections that are inside no other: normally those of level 2."""
        tops, place = [], 1
        while place < len(self.ends):
            if title_key(self.heading(place)):
                tops.append(place)
            place = self.ends[place]
        return tops

    @property
    def headings(self) -> list[str]:
        return list(map(self.heading, self.tops))

    def subtree(self, place: int) -> range:
        """The section and its subsections."""
        return range(place, self.ends[place])

    def is_empty(self, place: int) -> bool:
        """Whether it has no text, and too little wikitext for a table or a gallery."""
        markup = sum(self.version.sizes[part].characters for part in self.subtree(place))
        return not self.text(place).strip() and markup < MIN_MARKUP_CHARACTERS

    def text(self, place: int) -> str:
        """The section's, with its subsections'."""
        return "\n".join(filter(None, (self.version.sections[p].text for p in self.subtree(place))))

    @cached_property
    def contains(self) -> NDArray[np.float32]:
        """1 where the row's section is the column's, or holds it."""
        places = np.arange(len(self.ends))
        within = (places[:, None] <= places) & (places < np.array(self.ends)[:, None])
        return within.astype(np.float32)

    @property
    def depths(self) -> Sequence[float]:
        """How far down the article each top section stands, from 0 to 1."""
        return [(number + 0.5) / len(self.tops) for number in range(len(self.tops))]
