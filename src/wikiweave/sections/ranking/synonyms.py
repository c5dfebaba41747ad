"""What the synonym classifier knows about two titles of one wiki. A feature's name is its column.

Synonyms sit among the same sections, but seldom in the same article.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein
from scipy import sparse

from wikiweave.sections.ranking.feature_rows import FeatureRows, FeatureSet, by_name
from wikiweave.sections.ranking.wikis import Wikis, pivots_of
from wikiweave.vectors.arrays import Indices, chunks, paired_cosines, unit_rows
from wikiweave.vectors.groups import (
    Values,
    decoded_pairs,
    pair_codes,
    share,
)
from wikiweave.vectors.search import Search
from wikiweave.vectors.sparse_rows import dense_values_at, top_entries
from wikiweave.workspace.pairs import Pair

NEAREST = 16
TRANSLATED_ALIKE = 8
CONTEXT_TITLES = 512
FREQUENCY_BONUS = 0.02
CELLS_PER_SOURCE = 8192
OFTEN_TOGETHER_SHARE = 0.25
OFTEN_TOGETHER_ARTICLES = 5


class SynonymEvidence:
    """Which titles of one wiki share articles, neighbouring sections and translations."""

    def __init__(self, wikis: Wikis, lang: str) -> None:
        self.lexicon, self.outlines = wikis.lexicon(lang), wikis.outlines(lang)
        translated = [wikis.affinity(lang, pivot) for pivot in pivots_of(wikis.hubs, lang, lang)]
        self.translations = (
            unit_rows(sparse.hstack(translated, "csr").sqrt()) if translated else None
        )
        self._profiles = partial(wikis.profiles, lang)
        self.contexts = None
        if self.outlines is not None:
            common = np.argsort(-self.lexicon.articles, kind="stable")[:CONTEXT_TITLES]
            idf = np.log((1 + self.outlines.shape[1]) / (1 + self.lexicon.articles[common]))
            together = (self.outlines @ self.outlines[common].T).tocoo()
            # A title is not its own context.
            together.data *= idf[together.col] * (together.row != common[together.col])
            self.contexts = unit_rows(together.tocsr())

    @cached_property
    def profile(self) -> sparse.csr_array | None:
        """With an empty row for each unseen title."""
        if (words := self._profiles().get("words")) is not None:
            words.resize((len(self.lexicon), words.shape[1]))
        return words

    def rows(self, source: Indices, target: Indices, features: Iterable["Feature"]) -> FeatureRows:
        pairs = TitlePairs(self, source, target)
        return FeatureRows.of(source, target, {f.__name__: f(pairs) for f in features})


@dataclass(frozen=True)
class TitlePairs:
    evidence: SynonymEvidence
    source: Indices
    target: Indices

    def products(self, matrix: sparse.csr_array | None) -> Values:
        """The dot product of each pair's rows. NaN where either is empty."""
        if matrix is None:
            return np.full(len(self.source), np.nan)
        rows, local = np.unique(self.source, return_inverse=True)
        columns, place = np.unique(self.target, return_inverse=True)
        has_entries = np.diff(matrix.indptr) > 0
        found = dense_values_at(matrix[rows] @ matrix[columns].T, local, place)
        return np.where(has_entries[self.source] & has_entries[self.target], found, np.nan)

    @property
    def keys(self) -> tuple[list[str], list[str]]:
        keys = self.evidence.lexicon.keys
        return [keys[row] for row in self.source], [keys[row] for row in self.target]


Feature = Callable[[TitlePairs], Values]


def cosine(pairs: TitlePairs) -> Values:
    vectors = pairs.evidence.lexicon.centred
    return paired_cosines(vectors, pairs.source, vectors, pairs.target)


def edit_similarity(pairs: TitlePairs) -> Values:
    return np.asarray(process.cpdist(*pairs.keys, scorer=Levenshtein.normalized_similarity))


def is_substring(pairs: TitlePairs) -> Values:
    return np.array([a in b or b in a for a, b in zip(*pairs.keys, strict=True)])


def same_numbers(pairs: TitlePairs) -> Values:
    numbers = pairs.evidence.lexicon.numbers.codes
    return np.asarray(numbers[pairs.source] == numbers[pairs.target])


def together_share(pairs: TitlePairs) -> Values:
    """Of the rarer title's articles, those that have both."""
    articles = pairs.evidence.lexicon.articles
    rarer = np.minimum(articles[pairs.source], articles[pairs.target])
    return share(pairs.products(pairs.evidence.outlines), rarer)


def context_cosine(pairs: TitlePairs) -> Values:
    return pairs.products(pairs.evidence.contexts)


def shared_translations(pairs: TitlePairs) -> Values:
    return pairs.products(pairs.evidence.translations)


def shared_words(pairs: TitlePairs) -> Values:
    """Titles that only look alike have no stem in common."""
    return pairs.products(pairs.evidence.lexicon.weighted_terms)


def content_profile(pairs: TitlePairs) -> Values:
    return pairs.products(pairs.evidence.profile)


def position_gap(pairs: TitlePairs) -> Values:
    position = pairs.evidence.lexicon.position
    return abs(position[pairs.source] - position[pairs.target])


def same_role(pairs: TitlePairs) -> Values:
    """The chance that both are one kind of appendix, or that neither is an appendix."""
    roles = pairs.evidence.lexicon.role_probabilities
    ours, theirs = roles[pairs.source], roles[pairs.target]
    return np.asarray((ours * theirs).sum(1) + (1 - ours.sum(1)) * (1 - theirs.sum(1)))


def source_frequency(pairs: TitlePairs) -> Values:
    return pairs.evidence.lexicon.frequency[pairs.source]


def target_frequency(pairs: TitlePairs) -> Values:
    return pairs.evidence.lexicon.frequency[pairs.target]


PAPER_FEATURES: dict[Feature, int] = {
    cosine: 1,
    edit_similarity: 1,
    is_substring: 1,
    same_numbers: 1,
    together_share: -1,
    context_cosine: 1,
    shared_translations: 1,
    target_frequency: 1,
}
FEATURES = PAPER_FEATURES | {
    shared_words: 1,
    content_profile: 1,
    position_gap: -1,
    same_role: 1,
    source_frequency: 1,
}


def synonym_rows(
    wikis: Wikis, pair: Pair, sources: Indices | None, features: Iterable[Feature] = FEATURES
) -> Iterator[FeatureRows]:
    """Candidates are the nearest titles, and those that other wikis translate alike."""
    lexicon = wikis.lexicon(pair[0])
    if len(lexicon) < 2:
        return
    evidence = SynonymEvidence(wikis, pair[0])
    asked = np.arange(len(lexicon)) if sources is None else sources
    search = Search(lexicon.centred, FREQUENCY_BONUS * lexicon.frequency, len(asked))
    for rows in chunks(asked, max(search.cells_per_query, CELLS_PER_SOURCE)):
        # One more, as a title finds itself.
        near = search.nearest(lexicon.centred[rows], NEAREST + 1)
        codes = pair_codes(rows[:, None], near).ravel()
        if evidence.translations is not None:
            alike = evidence.translations[rows] @ evidence.translations.T
            local, others, _ = top_entries(alike, TRANSLATED_ALIKE + 1)
            codes = np.append(codes, pair_codes(rows[local], others))
        source, target = decoded_pairs(np.unique(codes))
        yield evidence.rows(source[source != target], target[source != target], features)


def filtered_synonym_rows(
    wikis: Wikis, pair: Pair, sources: Indices | None
) -> Iterator[FeatureRows]:
    """Without the candidates that name another period, or often share an article with the title.

    The trees learn this too weakly, as few of their labels come with a corpus.
    """
    articles, numbers = wikis.lexicon(pair[0]).articles, wikis.lexicon(pair[0]).numbers
    for rows in synonym_rows(wikis, pair, sources):
        together = rows.column(together_share.__name__)
        rarer = np.minimum(articles[rows.source], articles[rows.target])
        shared = (together * rarer).round()
        is_often = (together >= OFTEN_TOGETHER_SHARE) & (shared >= OFTEN_TOGETHER_ARTICLES)
        yield rows.where(~is_often & ~numbers.exclude(rows.source, numbers, rows.target))


SYNONYMS = FeatureSet(by_name(FEATURES), filtered_synonym_rows)
PAPER_SYNONYMS = FeatureSet(by_name(PAPER_FEATURES), partial(synonym_rows, features=PAPER_FEATURES))
