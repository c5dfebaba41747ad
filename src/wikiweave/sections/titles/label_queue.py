"""Which question a labeller gets next."""

import threading
from collections.abc import Iterable, Iterator, Mapping, MutableMapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc
from cachetools import TTLCache

from wikiweave.languages import title_key
from wikiweave.sections.labels.consensus import Opinions, opinions_of
from wikiweave.sections.labels.judgements import Judgement, question_key
from wikiweave.sections.labels.store import LabelStore
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.vectors.arrays import from_column
from wikiweave.workspace.pairs import Pair

TITLES_ASKED = 5000
TITLES_PAIRED = 1000
STRATA = 5
MIN_UNCERTAINTY = 0.01
# What another opinion is worth, against 1 for the first.
SECOND_OPINION = 0.1
TIE_BREAKER = 0.5
HELD_SECONDS = 180
EXAMPLES = 3


@dataclass(frozen=True, kw_only=True)
class Question:
    source_lang: str
    source_title: str
    target_lang: str
    other_title: str | None
    """For synonyms, where the two languages are the same."""
    articles: int
    examples: list[str]
    """Articles that have the source title."""


class _Entry(NamedTuple):
    key: str
    title: str
    other: str | None
    priority: float
    """The articles that a wrong answer is expected to affect."""


class LabelQueue:
    """A question stays with its labeller for a few minutes, so that others get other ones."""

    def __init__(self, index: TitleIndex, store: LabelStore) -> None:
        self._index, self._store = index, store
        self._strata = lru_cache(64)(self._read_strata)
        self._held: MutableMapping[tuple[Pair, str], str] = TTLCache(10_000, HELD_SECONDS)
        self._lock = threading.Lock()

    def next(self, pair: Pair, labeller: str) -> Question | None:
        history, strata = self._store.history(pair), self._strata(pair)
        done = {j.question for j in history if j.labeller == labeller}
        value = {o.judgements[0].question: _answer_value(o) for o in opinions_of(history)}
        turn = len(done) % len(strata)
        left = [[e for e in s if e.key not in done] for s in (*strata[turn:], *strata[:turn])]
        with self._lock:
            held = {name: key for (of, name), key in self._held.items() if of == pair}
            entry = _chosen(left, held.pop(labeller, None), set(held.values()), value)
            if entry is None:
                return None
            self._held[pair, labeller] = entry.key
        return self._question(pair, entry)

    def about(self, pair: Pair, title: str) -> Question:
        """The translation of a title that the labeller chose, in or out of the queue."""
        usage = self._index.usage(pair[0], title)
        return self._question(
            pair, _Entry(question_key(title), usage.title if usage else title, None, 0)
        )

    def ask_again(self, judgement: Judgement) -> None:
        pair = judgement.source_lang, judgement.target_lang
        with self._lock:
            self._held[pair, judgement.labeller] = judgement.question

    def _question(self, pair: Pair, entry: _Entry) -> Question:
        outlines = self._index.ws.table("outlines", pair[0])
        articles = outlines.read(["article"], pc.field("key") == title_key(entry.title))["article"]
        return Question(
            source_lang=pair[0],
            source_title=entry.title,
            target_lang=pair[1],
            other_title=entry.other,
            articles=len(articles.unique()),
            examples=articles.unique()[:EXAMPLES].to_pylist(),
        )

    def _read_strata(self, pair: Pair) -> list[list[_Entry]]:
        if pair[0] == pair[1]:
            return _synonym_strata(self._index, pair[0])
        return [list(_translations(self._index, pair))]


def _answer_value(opinions: Opinions) -> float:
    if opinions.disagree:
        return TIE_BREAKER / (len(opinions.judgements) - 1)
    return SECOND_OPINION if len(opinions.judgements) == 1 else 0


def _chosen(
    strata: Sequence[Sequence[_Entry]], own: str | None, held: set[str], value: Mapping[str, float]
) -> _Entry | None:
    def best(entries: Iterable[_Entry]) -> _Entry | None:
        wanted = (entry for entry in entries if value.get(entry.key, 1))
        return max(wanted, key=lambda e: e.priority * value.get(e.key, 1), default=None)

    everything = [entry for stratum in strata for entry in stratum]
    kept = next((entry for entry in everything if entry.key == own), None)
    free = (best(entry for entry in stratum if entry.key not in held) for stratum in strata)
    return kept or next(filter(None, free), None) or best(everything)


def _translations(index: TitleIndex, pair: Pair) -> Iterator[_Entry]:
    for usage in islice(index.usages(pair[0]).values(), TITLES_ASKED):
        confidence = sum(best.probability for best in index.candidates(pair, usage.title, 1))
        priority = usage.articles * max(1 - confidence, MIN_UNCERTAINTY)
        yield _Entry(question_key(usage.title), usage.title, None, priority)


def _synonym_strata(index: TitleIndex, lang: str) -> list[list[_Entry]]:
    """Bands of equal width in the distance of the titles' vectors, nearest first."""
    usages = list(islice(index.usages(lang).values(), TITLES_PAIRED))
    rows = {usage.title: row for row, usage in enumerate(usages)}
    vectors = from_column(index.ws.table("title_vectors", lang).read()["vector"][: len(usages)])
    entries: dict[str, tuple[_Entry, float]] = {}
    for title, row in rows.items():
        for other in index.candidates((lang, lang), title):
            if (other_row := rows.get(other.title)) is not None:
                uncertainty = max(other.probability * (1 - other.probability), MIN_UNCERTAINTY)
                priority = usages[max(row, other_row)].articles * uncertainty
                entry = _Entry(question_key(title, other.title), title, other.title, priority)
                entries.setdefault(entry.key, (entry, 1 - float(vectors[row] @ vectors[other_row])))
    edges = np.histogram_bin_edges([distance for _, distance in entries.values()], STRATA)[1:-1]
    strata: list[list[_Entry]] = [[] for _ in range(STRATA)]
    for entry, distance in entries.values():
        strata[int(edges.searchsorted(distance))].append(entry)
    return strata
