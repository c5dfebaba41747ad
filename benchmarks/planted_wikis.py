"""Made-up wikis of any size, with Zipf-distributed titles and links and planted alignments.

Each wiki spells everything in words of its own, so no title resembles its counterpart.
"""

import gzip
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]

TOPICS = 30_000
"""Section titles that every wiki has a word for."""
LOCAL_TOPICS = 6_000
"""Those with no counterpart."""
ZIPF_EXPONENT = 1.1
OUTLINE = 7
KEPT_SECTIONS = 0.8
LOCAL_SECTIONS = 0.5
COVERED_CONCEPTS = 0.6
SHARED_LINKS = 0.5
LINKS_PER_SECTION = 3
REDIRECTS = 0.1
WORDS = 20_000
PHRASES = 1 << 15
ARTICLES_PER_BATCH = 10_000

_PAGE = (
    "<page><title>{}</title><ns>0</ns><id>{}</id>{}<revision><id>1</id><model>wikitext</model>"
    "<text>{}</text></revision></page>\n"
)
_PARAGRAPH = "{} [[{}]] {} [[{}|{}]] {}.&lt;ref&gt;{{{{Cite|{}}}}}&lt;/ref&gt; [[{}]] {}.\n"


def zipf(random: np.random.Generator, kinds: int, shape: int | tuple[int, ...]) -> Integers:
    weights = np.arange(1, kinds + 1) ** -ZIPF_EXPONENT
    return random.choice(kinds, shape, p=weights / weights.sum())


@dataclass(frozen=True)
class World:
    """What there is to write about: each concept's sections, and what they link to."""

    articles: int
    seed: int = 0

    @property
    def concepts(self) -> int:
        return round(self.articles / COVERED_CONCEPTS)

    @cached_property
    def outlines(self) -> Integers:
        """A row of topics for each concept, with -1 in place of a repeat."""
        random = np.random.default_rng([self.seed, 0])
        topics = np.sort(zipf(random, TOPICS, (self.concepts, OUTLINE)), axis=1)
        return random.permuted(np.where(np.diff(topics, prepend=-1) == 0, -1, topics), axis=1)

    @cached_property
    def links(self) -> Integers:
        shape = self.concepts, OUTLINE + 2, LINKS_PER_SECTION
        return zipf(np.random.default_rng([self.seed, 1]), self.concepts, shape)


class Wiki:
    def __init__(self, world: World, lang: str, share: float = 1) -> None:
        """`share` makes it smaller than the world's other wikis."""
        self.world, self.lang = world, lang
        self._random = random = np.random.default_rng([world.seed, zlib.crc32(lang.encode())])
        articles = round(world.articles * share)
        self.concepts = np.sort(random.choice(world.concepts, articles, replace=False))
        self.has_section = np.zeros(world.outlines.shape, bool)
        self.has_section[self.concepts] = random.random((articles, OUTLINE)) < KEPT_SECTIONS
        self.has_section &= world.outlines >= 0
        syllables = [c + v for c in random.permutation(list("bcdfghklmnprstvz")) for v in "aeiou"]
        self._words = self._joined(syllables, "", WORDS)
        self.headings = [
            h.capitalize() for h in self._joined(self._words, " ", TOPICS + LOCAL_TOPICS)
        ]

    def shared_articles(self, other: "Wiki") -> Integers:
        """For each topic, the articles that have its section in both wikis."""
        topics = self.world.outlines[self.has_section & other.has_section]
        return np.bincount(topics, minlength=TOPICS)

    def write(self, folder: Path) -> None:
        """A dump and its table of concepts."""
        with (folder / f"{self.lang}wiki-pages-articles.xml").open("w") as dump:
            dump.write(f"<mediawiki>\n<siteinfo><dbname>{self.lang}wiki</dbname></siteinfo>\n")
            dump.writelines(self._pages())
            dump.write("</mediawiki>\n")
        with gzip.open(folder / f"{self.lang}wiki-page_props.sql.gz", "wt", 1) as table:
            table.write("CREATE TABLE `page_props` (\n`pp_page` int,\n`pp_propname` blob,\n")
            table.write("`pp_value` blob\n);\n")
            for concepts in self._batches():
                rows = ",".join(f"({c + 1},'wikibase_item','Q{c + 1}')" for c in concepts.tolist())
                table.write(f"INSERT INTO `page_props` VALUES {rows};\n")

    def _batches(self) -> list[Integers]:
        return np.array_split(self.concepts, 1 + len(self.concepts) // ARTICLES_PER_BATCH)

    def _joined(self, parts: list[str], gap: str, count: int) -> list[str]:
        """Distinct texts of one to three parts."""
        found: dict[str, None] = {}
        while len(found) < count:
            drawn = self._random.integers(len(parts), size=(count, 3)).tolist()
            sizes = self._random.integers(1, 4, count).tolist()
            texts = (
                gap.join([parts[at] for at in row[:n]]) for row, n in zip(drawn, sizes, strict=True)
            )
            found |= dict.fromkeys(texts)
        return list(found)[:count]

    def _pages(self) -> Iterator[str]:
        random, world, words = self._random, self.world, self._words
        names = [name.capitalize() for name in self._joined(words, " ", world.concepts)]
        drawn = zipf(random, WORDS, (min(PHRASES, 8 * len(self.concepts)), 10)).tolist()
        phrases = [" ".join([words[at] for at in row]) for row in drawn]
        has_redirect = np.zeros(world.concepts, bool)
        has_redirect[self.concepts] = random.random(len(self.concepts)) < REDIRECTS
        linked = [f"{n} (alias)" if has else n for n, has in zip(names, has_redirect, strict=True)]
        for concepts in self._batches():
            count = len(concepts)
            local = TOPICS + zipf(random, LOCAL_TOPICS, count)
            local[random.random(count) >= LOCAL_SECTIONS] = -1
            shared = np.where(self.has_section[concepts], world.outlines[concepts], -1)
            links = world.links[concepts]
            links = np.where(
                random.random(links.shape) < SHARED_LINKS,
                links,
                zipf(random, world.concepts, links.shape),
            )
            fillers = random.integers(len(phrases), size=(count, OUTLINE + 2, 4))
            columns = concepts, np.c_[np.zeros(count, int), shared, local], links, fillers
            for concept, *sections in zip(*(column.tolist() for column in columns), strict=True):
                text = []
                for topic, (a, b, c), filler in zip(*sections, strict=True):
                    if topic >= 0:
                        one, two, three, four = (phrases[at] for at in filler)
                        text.append(f"== {self.headings[topic]} ==\n" if text else "")
                        fields = (
                            one,
                            linked[a],
                            two,
                            names[b],
                            words[b % WORDS],
                            three,
                            words[topic % WORDS],
                        )
                        text.append(_PARAGRAPH.format(*fields, names[c], four))
                yield _PAGE.format(names[concept], concept + 1, "", "".join(text))
                if has_redirect[concept]:
                    target, page_id = names[concept], world.concepts + concept + 1
                    tag = f'<redirect title="{target}" />'
                    yield _PAGE.format(linked[concept], page_id, tag, f"#REDIRECT [[{target}]]")
