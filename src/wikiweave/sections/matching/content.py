"""What a section is about: its words, numbers and links."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy import sparse

from wikiweave.corpus.articles.outline import Outline
from wikiweave.corpus.wikitext.sections import Section
from wikiweave.sections.matching.bags import Bags
from wikiweave.sections.matching.word_links import Words, best_links
from wikiweave.vectors.arrays import Vectors, unit_length
from wikiweave.vectors.groups import ranks_within
from wikiweave.vectors.sparse_rows import entry_rows
from wikiweave.vectors.spelling import romanise
from wikiweave.vectors.token_vectors import TokenVectors
from wikiweave.vectors.words import words_of

STEM_LETTERS = 5
KEYWORDS_PER_ARTICLE = 1200
MIN_LINK = 0.3
_NUMBER = re.compile(r"\d{2,}")
# Romanised cognates differ most in these.
_SOUNDS = str.maketrans("kyzwjq", "cisvic", "h")


@dataclass(frozen=True)
class Content:
    """Each has a row for every section, without its subsections."""

    stems: Bags
    numbers: Bags
    concepts: Bags
    keywords: Words
    word_counts: Vectors

    @classmethod
    def of(
        cls, sections: Sequence[Section], concepts: Mapping[str, str], tokens: TokenVectors | None
    ) -> "Content":
        words = Bags.of(words_of(section.text) for section in sections)
        return cls(
            words.merged(_stem),
            Bags.of(_NUMBER.findall(section.text) for section in sections).merged(romanise),
            Bags.of(
                [concepts[k.target] for k in s.links if k.target in concepts] for s in sections
            ),
            Words.of(_keywords(words), tokens),
            words.counts.sum(axis=1),
        )

    def concepts_in(self, places: range) -> list[str]:
        """In the order of the article's first links to them."""
        columns = np.unique(self.concepts.counts[places.start : places.stop].indices)
        return [self.concepts.terms[column] for column in columns]


@dataclass(frozen=True)
class Overlap:
    """Between each section of one article and each of another. NaN where either has nothing."""

    cosine: Vectors
    shared: Vectors
    """How much they have in common, counting a term less the more sections have it."""
    containment: Vectors
    """The share of either's terms that the other has. It stays high when a section is split."""


def term_overlap(outlines: Sequence[Outline], counts: Sequence[sparse.csr_array]) -> Overlap:
    """From each article's counts of the terms that both have."""
    own = [matrix.toarray() for matrix in counts]
    rarity = 1 / np.sqrt(np.prod([(rows > 0).sum(axis=0) for rows in own], 0, np.float32))
    first, second = (np.sqrt(o.contains @ rows) for o, rows in zip(outlines, own, strict=True))
    lengths = np.outer(*(np.sqrt(rows**2 @ rarity**2) for rows in (first, second)))
    lengths[lengths == 0] = np.nan
    ours_once, theirs_once = (first > 0) * rarity, (second > 0) * rarity
    shared = ours_once @ theirs_once.T + 0 * lengths
    totals = (rows @ rarity for rows in (ours_once, theirs_once))
    # The 1 keeps a single term from making a perfect match.
    containment = shared / (1 + np.minimum.outer(*totals))
    return Overlap(first * rarity**2 @ second.T / lengths, np.log1p(shared), containment)


def translated_counts(
    ours: Words, theirs: Words, links: sparse.csr_array
) -> tuple[sparse.csr_array, sparse.csr_array]:
    """The counts of two articles' words, with a column for each word and its best translation."""
    best = best_links(links).tocoo()
    kept = best.data >= MIN_LINK
    return ours.bags.counts[:, best.row[kept]], theirs.bags.counts[:, best.col[kept]]


def meaning_cosines(outlines: Sequence[Outline], keywords: Sequence[Words]) -> Vectors:
    """The cosine of each two sections' mean word vectors. NaN where either has none."""
    sides = []
    for outline, words in zip(outlines, keywords, strict=True):
        if words.vectors is None:
            return np.full([len(o.ends) for o in outlines], np.nan, np.float32)
        summed = outline.contains @ unit_length(words.weighted @ words.vectors)
        sides.append(np.where(summed.any(axis=1, keepdims=True), unit_length(summed), np.nan))
    return np.asarray(sides[0] @ sides[1].T, np.float32)


def _keywords(words: Bags) -> Bags:
    """The words that each section uses most and the others least, taken from each in turn."""
    counts, sections = words.counts, words.texts_with_each()
    sizes = np.array([min(len(word.encode()), 6) for word in words.terms])
    weights = counts.data * (sizes / np.sqrt(sections))[counts.indices]
    rows = entry_rows(counts)
    # A longer section gets more turns.
    turns = ranks_within(rows, weights) / np.sqrt(np.diff(counts.indptr))[rows]
    columns = dict.fromkeys(counts.indices[np.argsort(turns, kind="stable")].tolist())
    return words.only(np.array(list(columns)[:KEYWORDS_PER_ARTICLE], np.int64))


@lru_cache(maxsize=1 << 18)
def _stem(word: str) -> str:
    letters = re.sub(r"(.)\1", r"\1", romanise(word).replace("ph", "f").translate(_SOUNDS))
    return letters[:STEM_LETTERS] if len(letters) >= 4 and letters.isalpha() else ""
