"""One wiki's section titles, as arrays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

from wikiweave.languages import title_key
from wikiweave.sections.evidence.terms import document_counts, title_terms
from wikiweave.sections.ranking.periods import TitleNumbers
from wikiweave.sections.roles import ROLES, roles_from_titles
from wikiweave.vectors.arrays import Vectors, unit_length, unit_rows
from wikiweave.vectors.encoders import Encoder
from wikiweave.vectors.groups import Floats, share
from wikiweave.vectors.spelling import romanise

# With few titles, their mean says more about them than about their language.
TITLES_TO_TRUST_MEAN = 50
SOURCE_COVERAGE = 0.75
# A title of one article is rare, however small its wiki.
MIN_COMMONEST = 100
NEGLIGIBLE_ROLE = 0.05
# So that a like difference in any of them is as unusual between counterparts.
FORM_SCALES = {
    "position": 2.2,
    "size": 0.3,
    "top_share": 1.0,
    "years": 1.0,
    "other_numbers": 1.2,
    "dated_subject": 1.3,
}


@dataclass(frozen=True)
class Lexicon:
    titles: list[str]
    articles: Floats
    """0 for a title that was asked about, but that the corpus never saw."""
    rank: Floats
    """By frequency, from 1. Equally common titles share the mean of their ranks."""
    position: Floats
    """How far down its articles a title sits, from 0 to 1. NaN where there is no corpus."""
    size: Floats
    vectors: Vectors
    is_source: NDArray[np.bool_]
    """Whether a title is common enough for the paper's method, and for the global model."""
    statistics: Mapping[str, Floats] = field(default_factory=dict)
    """Other measures of each title, which differ by method."""
    roles: Floats | None = None
    """A row for each title, with the probability of each role of an appendix."""

    def __len__(self) -> int:
        return len(self.titles)

    @cached_property
    def keys(self) -> list[str]:
        return [title_key(title) for title in self.titles]

    @cached_property
    def index(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self.keys)}

    @cached_property
    def romanised(self) -> NDArray[np.object_]:
        return np.array([romanise(key) for key in self.keys], dtype=object)

    @cached_property
    def numbers(self) -> TitleNumbers:
        return TitleNumbers(self.titles)

    @cached_property
    def terms(self) -> sparse.csr_array:
        return title_terms(pa.array(self.keys, pa.string()))

    @cached_property
    def weighted_terms(self) -> sparse.csr_array:
        """Rows of unit length. A term counts for more the fewer of the wiki's titles have it."""
        seen, weighted = self.terms[np.flatnonzero(self.articles > 0)], self.terms.copy()
        counts = np.maximum(document_counts(seen)[weighted.indices], 1)
        weighted.data *= np.log((2 + seen.shape[0]) / counts)
        return unit_rows(weighted)

    @cached_property
    def role_probabilities(self) -> Floats:
        return np.zeros((len(self), len(ROLES)), np.float32) if self.roles is None else self.roles

    @cached_property
    def likely_roles(self) -> sparse.csr_array:
        roles = self.role_probabilities
        return sparse.csr_array(roles * (roles >= NEGLIGIBLE_ROLE))

    @cached_property
    def unusual_script(self) -> Floats:
        """How far each title's share of Latin letters is from that of the wiki's typical title."""
        keys = pa.array(self.keys, pa.string())
        latin = share(
            *(np.asarray(pc.count_substring_regex(keys, p)) for p in (r"\p{Latin}", r"\pL"))
        )
        typical = np.nan_to_num(latin) @ self.articles / max(self.articles.sum(), 1)
        return np.asarray(abs(latin - typical), np.float32)

    @cached_property
    def form(self) -> Floats:
        """A row for each title, which says what its sections look like. NaN without a corpus."""
        measures = {"position": self.position, "size": self.size}
        columns = [s * measures.get(name, self.measure(name)) for name, s in FORM_SCALES.items()]
        return np.stack(columns, axis=1, dtype=np.float32)

    def measure(self, name: str) -> Floats:
        """One of the statistics, or NaN."""
        return self.statistics.get(name, np.full(len(self), np.nan, np.float32))

    @cached_property
    def word_counts(self) -> NDArray[np.int64]:
        return np.asarray(np.diff(self.terms.indptr), np.int64)

    @cached_property
    def relative_length(self) -> Floats:
        """Log of a title's length over that of the wiki's typical title."""
        lengths, weights = np.log([len(key) + 1 for key in self.keys]), np.sqrt(self.articles)
        return np.asarray(lengths - lengths @ weights / max(weights.sum(), 1))

    @cached_property
    def frequency(self) -> Floats:
        """Log of a title's count over the commonest title's, which corpus size leaves alone."""
        most = self.articles.max(initial=MIN_COMMONEST)
        counts = np.maximum(self.articles, self.articles.min(initial=most, where=self.articles > 0))
        return np.asarray(np.log(counts / most), np.float32)

    @cached_property
    def log_uses(self) -> float:
        """Of all its titles together. NaN without a corpus."""
        has_corpus = np.isfinite(self.position).any()
        return float(np.log(self.articles.sum())) if has_corpus else np.nan

    @cached_property
    def log_rank(self) -> Floats:
        return np.log(self.rank)

    @cached_property
    def centred(self) -> Vectors:
        """The vectors, without the direction that all of a language's titles share."""
        seen = self.vectors[self.articles > 0]
        return unit_length(self.vectors - seen.sum(axis=0) / (len(seen) + TITLES_TO_TRUST_MEAN))

    def without_corpus(self) -> "Lexicon":
        unknown = np.full(len(self), np.nan, np.float32)
        return replace(self, position=unknown, size=unknown, statistics={})

    def with_unseen(self, titles: Sequence[str], encoder: Encoder) -> "Lexicon":
        """A copy with more titles. Each counts as the rarest, and changes nothing for any other."""

        def padded(values: Floats, filler: float) -> Floats:
            return np.append(values, np.full(len(titles), filler, np.float32))

        vectors = encoder.encode(list(map(encoder_text, titles)))
        roles = roles_from_titles(titles, np.zeros(len(titles)), encoder)
        return Lexicon(
            [*self.titles, *titles],
            padded(self.articles, 0),
            padded(self.rank, self.rank.max(initial=1)),
            padded(self.position, np.nan),
            padded(self.size, np.nan),
            np.concatenate([self.vectors, vectors]) if len(self) else vectors,
            np.append(self.is_source, np.zeros(len(titles), np.bool_)),
            {name: padded(values, np.nan) for name, values in self.statistics.items()},
            np.concatenate([self.role_probabilities, roles]),
        )


def covering_titles(articles: Floats) -> NDArray[np.bool_]:
    """The commonest titles that together make 75% of all uses, and any that are as common."""
    falling = np.sort(articles)[::-1].astype(np.float64)
    needed = np.searchsorted(falling.cumsum(), SOURCE_COVERAGE * falling.sum())
    return np.asarray(articles >= np.append(falling, 0)[needed])


def frequency_ranks(articles: Floats) -> Floats:
    """Ranks from 1. Ties share their mean, or a tiny wiki's titles would all rank first."""
    falling = np.sort(-articles)
    ends = (np.searchsorted(falling, -articles, side) for side in ("left", "right"))
    return np.asarray((1 + sum(ends)) / 2, np.float32)


def encoder_text(title: str) -> str:
    """The title in lower case, since a capital makes encoders take a short title for a name."""
    return title.lower()
