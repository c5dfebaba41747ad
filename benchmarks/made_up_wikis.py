"""Small made-up wikis whose sections share only their subject and some years."""

import zlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from benchmarks.planted_wikis import Integers, zipf

_PAGE = (
    "<page><title>{}</title><ns>0</ns><id>{}</id><revision><id>1</id><model>wikitext</model>"
    "<text>{}</text></revision></page>\n"
)
WORDS = 5_000
YEARS_PER_SECTION = 3


@dataclass(frozen=True, kw_only=True)
class Subjects:
    """What there is to write about: each subject's topics, and the years that each tells of."""

    count: int = 3_000
    topics: int = 1_500
    outline: int = 7
    kept_sections: float = 0.75
    kept_years: float = 0.5
    local_sections: float = 0.5
    """How many articles have a section on a topic that no other wiki has."""
    is_ordered: bool = False
    """Whether all wikis put an article's sections in one order."""
    seed: int = 0

    @cached_property
    def outlines(self) -> Integers:
        """A row of topics for each subject, with -1 in place of a repeat."""
        random = np.random.default_rng([self.seed, 0])
        topics = np.sort(zipf(random, self.topics, (self.count, self.outline)), axis=1)
        return random.permuted(np.where(np.diff(topics, prepend=-1) == 0, -1, topics), axis=1)

    @cached_property
    def years(self) -> Integers:
        shape = *self.outlines.shape, YEARS_PER_SECTION
        return np.random.default_rng([self.seed, 1]).integers(1800, 2020, shape)


class MadeUpWiki:
    def __init__(self, subjects: Subjects, lang: str) -> None:
        self.subjects, self.lang = subjects, lang
        self._random = random = np.random.default_rng([subjects.seed, zlib.crc32(lang.encode())])
        is_kept = random.random(subjects.outlines.shape) < subjects.kept_sections
        self.has_section = is_kept & (subjects.outlines >= 0)
        self._words = self._distinct([c + v for c in "bdfgklmnprstvz" for v in "aeiou"], "", WORDS)
        self.headings = [
            h.capitalize() for h in self._distinct(self._words, " ", 2 * subjects.topics)
        ]
        """By topic. The second half are the wiki's own."""
        self._names = [n.capitalize() for n in self._distinct(self._words, " ", subjects.count)]

    def shared_articles(self, other: "MadeUpWiki") -> Integers:
        """For each topic, the articles that have its section in both wikis."""
        topics = self.subjects.outlines[self.has_section & other.has_section]
        return np.bincount(topics, minlength=self.subjects.topics)

    def write(self, folder: Path) -> None:
        """A dump and its table of concepts."""
        pages = (_PAGE.format(n, at + 1, self._article(at)) for at, n in enumerate(self._names))
        header = f"<mediawiki>\n<siteinfo><dbname>{self.lang}wiki</dbname></siteinfo>\n"
        dump = folder / f"{self.lang}wiki-pages-articles.xml"
        dump.write_text(f"{header}{''.join(pages)}</mediawiki>\n")
        rows = (f"Q{at + 1}\t{self.lang}\t{name}\n" for at, name in enumerate(self._names))
        (folder / f"concepts-{self.lang}.tsv").write_text("concept\tlang\ttitle\n" + "".join(rows))

    def _distinct(self, parts: list[str], gap: str, count: int) -> list[str]:
        found: dict[str, None] = {}
        while len(found) < count:
            drawn = self._random.integers(len(parts), size=self._random.integers(1, 3) + (not gap))
            found[gap.join(parts[at] for at in drawn)] = None
        return list(found)

    def _article(self, subject: int) -> str:
        random, subjects = self._random, self.subjects
        sections = [
            (topic, years[random.random(len(years)) < subjects.kept_years])
            for topic, years, has in zip(
                *(of[subject] for of in (subjects.outlines, subjects.years, self.has_section)),
                strict=True,
            )
            if has
        ]
        if random.random() < subjects.local_sections:
            local = subjects.topics + zipf(random, subjects.topics, 1)[0], np.zeros(0, np.int64)
            sections.insert(random.integers(len(sections) + 1), local)
        if not subjects.is_ordered:
            sections = [sections[at] for at in random.permutation(len(sections))]
        bodies = (f"== {self.headings[t]} ==\n{self._prose(years)}\n" for t, years in sections)
        return f"{self._prose(np.zeros(0, np.int64))}\n{''.join(bodies)}"

    def _prose(self, years: Integers) -> str:
        """With the given years, and some that only this wiki tells of."""
        random = self._random
        words = [self._words[at] for at in zipf(random, WORDS, random.integers(15, 60))]
        words += map(str, [*years, *random.integers(1800, 2020, random.integers(3))])
        return " ".join(random.permutation(words)).capitalize() + "."
