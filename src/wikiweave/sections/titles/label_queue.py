"""Which question a labeller gets next."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from wikiweave.languages import title_key
from wikiweave.sections.labels.consensus import Opinions
from wikiweave.sections.labels.judgements import Judgement, question_key
from wikiweave.sections.titles.holds import Holds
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

    def __init__(self, index: TitleIndex, holds: Holds) -> None:
        self._index, self._holds, self._opinions = index, holds, index.current_labels.opinions
        self._strata = lru_cache(64)(self._read_strata)
        self._examples = lru_cache(TITLES_ASKED)(self._read_examples)
        self._choosing = threading.Lock()

    def next(self, pair: Pair, voter: str) -> Question | None:
        strata, states = self._strata(pair), self._opinions.of(pair)

        def value(entry: _Entry) -> float:
            if (state := states.get(entry.key)) is None:
                return 1
            return 0 if voter in state.seen_by else _answer_value(state.opinions)

        turn = (
            sum(voter in s.seen_by for s in [*states.values()]) % len(strata) if strata[1:] else 0
        )
        strata = [*strata[turn:], *strata[:turn]]
        with self._choosing:
            held = self._holds.of(pair)
            own = held.pop(voter, None)
            is_open = own is not None and (own not in states or voter not in states[own].seen_by)
            entry = _chosen(strata, own if is_open else None, set(held.values()), value)
            if entry is None:
                return None
            self._holds.hold(pair, voter, entry.key)
        return self._question(pair, entry)

    def about(self, pair: Pair, title: str, other: str | None = None) -> Question:
        """A question that the labeller chose, in or out of the queue."""
        usage = self._index.usage(pair[0], title)
        return self._question(pair, _Entry("", usage.title if usage else title, other, 0))

    def ask_again(self, judgement: Judgement) -> None:
        self._holds.hold(judgement.pair, judgement.voter, judgement.question)

    def _question(self, pair: Pair, entry: _Entry) -> Question:
        articles, examples = self._examples(pair[0], title_key(entry.title))
        return Question(
            source_lang=pair[0],
            source_title=entry.title,
            target_lang=pair[1],
            other_title=entry.other,
            articles=articles,
            examples=examples,
        )

    def _read_examples(self, lang: str, key: str) -> tuple[int, list[str]]:
        outlines = self._index.ws.table("outlines", lang)
        articles = outlines.read(["article"], pc.field("key") == key)["article"].unique()
        return len(articles), articles[:EXAMPLES].to_pylist()

    def _read_strata(self, pair: Pair) -> list[list[_Entry]]:
        """Each with its highest priority first."""
        if pair[0] == pair[1]:
            strata = _synonym_strata(self._index, pair[0])
        else:
            strata = [list(_translations(self._index, pair))]
        return [sorted(stratum, key=lambda entry: -entry.priority) for stratum in strata]


def _answer_value(opinions: Opinions) -> float:
    """What one more answer is worth, from 0 to 1."""
    if opinions.settlement:
        return 0
    if opinions.disagree:
        return TIE_BREAKER / (len(opinions.judgements) - 1)
    return (1, SECOND_OPINION, 0)[min(len(opinions.judgements), 2)]


def _chosen(
    strata: Sequence[Sequence[_Entry]],
    own: str | None,
    held: set[str],
    value: Callable[[_Entry], float],
) -> _Entry | None:
    def best(entries: Iterable[_Entry]) -> _Entry | None:
        found, most = None, 0.0
        for entry in entries:
            if entry.priority <= most:
                break
            if (worth := entry.priority * value(entry)) > most:
                found, most = entry, worth
        return found

    kept = (entry for stratum in (strata if own else ()) for entry in stratum if entry.key == own)
    free = (best(entry for entry in stratum if entry.key not in held) for stratum in strata)
    return next(filter(None, chain(kept, free, map(best, strata))), None)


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
