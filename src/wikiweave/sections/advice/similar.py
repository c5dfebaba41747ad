"""Which sections the articles most like a given one have."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy import sparse

from wikiweave.languages import title_key
from wikiweave.sections.matching.bags import Bags
from wikiweave.trees.choice import Array
from wikiweave.vectors.words import words_of
from wikiweave.workspace.table import Table

NEIGHBOURS = 30
LEAD_CHARACTERS = 400
HEADING_WEIGHT = 2
# So that an article like no other gets the wiki's usual sections.
MIN_SIMILARITY = 0.001
PRIOR_ARTICLES = 5


@dataclass
class SimilarUse:
    """How the similar articles use one section title."""

    share: float = 0
    """Of the similar articles, weighted by similarity."""
    articles: list[str] = field(default_factory=list)
    """Most alike first."""


class ArticleSample:
    """A sample of one wiki's articles, compared by TF-IDF of their leads and section titles."""

    def __init__(self, table: Table) -> None:
        self._headings: dict[str, list[str]] = defaultdict(list)
        leads: dict[str, str] = {}
        for row in table.read().to_pylist():
            self._headings[row["article"]].append(row["heading"])
            leads.setdefault(row["article"], row["lead"])
        self._articles = list(self._headings)
        self._rows = {article: row for row, article in enumerate(self._articles)}
        titles = Bags.of(list(map(title_key, own)) for own in self._headings.values())
        self._keys = {key: column for column, key in enumerate(titles.terms)}
        # The last column is for any title that the sample lacks.
        self._has = sparse.hstack([titles.counts.sign(), np.zeros((len(leads), 1))], "csc")
        self._columns: dict[str, int] = {}
        cells = [
            (row, self._columns.setdefault(term, len(self._columns)), weight)
            for row, article in enumerate(self._articles)
            for term, weight in _terms(leads[article], self._headings[article]).items()
        ]
        rows, columns, weights = np.array(cells, np.int64).reshape(-1, 3).T
        self._rarity = np.log((1 + len(leads)) / np.maximum(np.bincount(columns), 1))
        weighted = weights * self._rarity[columns]
        values = weighted / np.sqrt(np.bincount(rows, weighted**2))[rows]
        self._matrix = sparse.csc_array((values, (rows, columns)), (len(leads), len(self._columns)))

    def similar_uses(self, title: str, lead: str, headings: Sequence[str]) -> dict[str, SimilarUse]:
        """By the key of a section title. The article itself does not count."""
        terms = {t: w for t, w in _terms(lead, headings).items() if t in self._columns}
        columns = np.array([self._columns[term] for term in terms], np.int64)
        query = np.array(list(terms.values())) * self._rarity[columns]
        similarity = self._matrix[:, columns] @ query / max(np.linalg.norm(query), 1e-9)
        order = np.argsort(-similarity, kind="stable")[: NEIGHBOURS + 1]
        nearest = [row for row in order if self._articles[row] != title][:NEIGHBOURS]
        weights = similarity[nearest] ** 2 + MIN_SIMILARITY**2
        uses: dict[str, SimilarUse] = defaultdict(SimilarUse)
        for row, share in zip(nearest, (weights / weights.sum()).tolist(), strict=True):
            for key in dict.fromkeys(map(title_key, self._headings[self._articles[row]])):
                uses[key].share += share
                uses[key].articles.append(self._articles[row])
        return dict(uses)

    def company(
        self, title: str, headings: Sequence[str], keys: Sequence[str]
    ) -> tuple[Array, Array]:
        """Of the other articles with each heading, the share that has each key, and its lift.

        The first row is that of all articles.
        """
        is_other = np.arange(len(self._rows)) != self._rows.get(title, -1)
        ours, theirs = (
            self._has[:, [self._keys.get(title_key(name), -1) for name in names]]
            for names in (headings, keys)
        )
        ours = sparse.csr_array(ours.T * is_other)
        usual = (is_other @ theirs + 0.5) / (is_other.sum() + 1)
        together, totals = (ours @ theirs).toarray(), ours.sum(axis=1)[:, None]
        shares = np.vstack([usual, (together + PRIOR_ARTICLES * usual) / (totals + PRIOR_ARTICLES)])
        return shares, np.log(shares / usual)


def _terms(lead: str, headings: Iterable[str]) -> dict[str, int]:
    titles = dict.fromkeys((f"== {title_key(heading)}" for heading in headings), HEADING_WEIGHT)
    # Its dates would make a biography most like the articles on those years.
    words = (word for word in words_of(lead[:LEAD_CHARACTERS]) if not word.isdecimal())
    return dict.fromkeys(words, 1) | titles
