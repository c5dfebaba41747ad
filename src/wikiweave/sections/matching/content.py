"""What a section is about: its words, numbers and links, and the meaning of a few passages."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy import sparse

from wikiweave.corpus.articles.outline import Outline
from wikiweave.corpus.wikitext.sections import Section
from wikiweave.vectors.arrays import Vectors, unit_length
from wikiweave.vectors.encoders import Encoder
from wikiweave.vectors.spelling import romanise
from wikiweave.vectors.words import words_of

STEM_LETTERS = 5
PASSAGE_BYTES = 240
CHARACTERS_PER_PASSAGE = 1500
PASSAGES_PER_SECTION = 3
PASSAGES_PER_ARTICLE = 64
# All of an article's sections share its subject, which says nothing of which match.
SUBJECT_SHARE = 0.8
_NUMBER = re.compile(r"\d{2,}")
# Romanised cognates differ most in these.
_SOUNDS = str.maketrans("kyzwjq", "cisvic", "h")


@dataclass(frozen=True)
class Content:
    """Each list has an entry for every section, without its subsections."""

    stems: Sequence[Counter[str]]
    numbers: Sequence[Counter[str]]
    concepts: Sequence[Counter[str]]
    passage_vectors: Vectors | None
    """The sum of each section's passage vectors, or None if no passage was encoded."""

    @classmethod
    def of(
        cls, outline: Outline, concepts: Mapping[str, str], encoder: Encoder | None
    ) -> "Content":
        sections = outline.version.sections
        return cls(
            [Counter(filter(None, map(_stem, words_of(s.text)))) for s in sections],
            [Counter(map(romanise, _NUMBER.findall(s.text))) for s in sections],
            [
                Counter(concepts[k.target] for k in s.links if k.target in concepts)
                for s in sections
            ],
            _passage_vectors(sections, encoder) if encoder else None,
        )


@dataclass(frozen=True)
class Overlap:
    """Between each section of one article and each of another. NaN where either has nothing."""

    cosine: Vectors
    shared: Vectors
    """How much they have in common, counting a term less the more sections have it."""
    containment: Vectors
    """The share of either's terms that the other has. It stays high when a section is split."""


def term_overlap(outlines: Sequence[Outline], terms: Sequence[Sequence[Counter[str]]]) -> Overlap:
    """The overlap of the sections' terms, counting only those that both articles have."""
    ours, theirs = (set[str]().union(*counters) for counters in terms)
    columns = {term: column for column, term in enumerate(sorted(ours & theirs))}
    own = [_counts(counters, columns) for counters in terms]
    rarity = np.ones(len(columns))
    for counts in own:
        rarity /= np.sqrt(counts.sign().sum(axis=0))
    first, second = (
        sparse.csr_array((sparse.csr_array(o.contains) @ counts).sqrt() * rarity)
        for o, counts in zip(outlines, own, strict=True)
    )
    lengths = np.outer(*(np.sqrt(rows.power(2).sum(axis=1)) for rows in (first, second)))
    lengths[lengths == 0] = np.nan
    ours_once, theirs_once = (sparse.csr_array(rows.sign() * rarity) for rows in (first, second))
    shared = (ours_once @ theirs_once.T).toarray() + 0 * lengths
    totals = (rows.power(2).sum(axis=1) for rows in (ours_once, theirs_once))
    # The 1 keeps a single term from making a perfect match.
    containment = shared / (1 + np.minimum.outer(*totals))
    return Overlap((first @ second.T).toarray() / lengths, np.log1p(shared), containment)


def passage_cosines(outlines: Sequence[Outline], contents: Sequence[Content]) -> Vectors:
    """The cosine of each two sections' passages. NaN where either has none encoded."""
    sides = []
    for outline, content in zip(outlines, contents, strict=True):
        if content.passage_vectors is None:
            return np.full([len(o.ends) for o in outlines], np.nan, np.float32)
        summed = outline.contains @ content.passage_vectors
        subject = (
            content.passage_vectors.sum(axis=0)
            / np.linalg.norm(content.passage_vectors, axis=1).sum()
        )
        weights = outline.contains @ np.linalg.norm(content.passage_vectors, axis=1, keepdims=True)
        centred = unit_length(summed - SUBJECT_SHARE * weights * subject)
        sides.append(np.where(weights > 0, centred, np.nan))
    return np.asarray(sides[0] @ sides[1].T, np.float32)


@lru_cache(maxsize=1 << 17)
def _stem(word: str) -> str:
    letters = re.sub(r"(.)\1", r"\1", romanise(word).replace("ph", "f").translate(_SOUNDS))
    return letters[:STEM_LETTERS] if len(letters) >= 4 and letters.isalpha() else ""


def _counts(counters: Sequence[Counter[str]], columns: Mapping[str, int]) -> sparse.csr_array:
    cells = [
        (row, columns[term], count)
        for row, counter in enumerate(counters)
        for term, count in counter.items()
        if term in columns
    ]
    rows, places, counts = np.array(cells, np.int64).reshape(-1, 3).T
    return sparse.csr_array((counts, (rows, places)), (len(counters), len(columns)), np.float64)


def _passage_vectors(sections: Sequence[Section], encoder: Encoder) -> Vectors | None:
    # Each section's opening comes before any second passage, and main sections before others.
    wanted = sorted(
        (turn, section.level, place, passage)
        for place, section in enumerate(sections)
        for turn, passage in enumerate(_passages(section.text))
    )[:PASSAGES_PER_ARTICLE]
    if not wanted:
        return None
    vectors = encoder.encode([passage for *_, passage in wanted], "passages")
    passage_vectors = np.zeros((len(sections), vectors.shape[1]), np.float32)
    np.add.at(passage_vectors, [place for _, _, place, _ in wanted], vectors)
    return passage_vectors


def _passages(text: str) -> list[str]:
    """A few passages, evenly spaced, and from the start of a paragraph if one is near."""
    count = min(-(-len(text) // CHARACTERS_PER_PASSAGE), PASSAGES_PER_SECTION)
    passages = []
    for turn in range(count):
        start = turn * len(text) // count
        start = text.rfind("\n", max(start - CHARACTERS_PER_PASSAGE // 3, 0), start) + 1 or start
        # Bytes, since scripts that take more of them also say more with each character.
        passage = text[start : start + PASSAGE_BYTES].encode()[:PASSAGE_BYTES]
        passages.append(" ".join(passage.decode(errors="ignore").split()))
    return passages
