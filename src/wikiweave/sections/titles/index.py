"""The title index. Commands, routes, pages and exports all ask it, so they cannot disagree."""

from collections.abc import Mapping, MutableMapping, Sequence
from functools import lru_cache
from math import isnan
from weakref import WeakValueDictionary

import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.corpus.articles.search import TitleSearch
from wikiweave.errors import InputError, require_at_least
from wikiweave.languages import title_key
from wikiweave.sections.alignment.guesses import guess_tables
from wikiweave.sections.alignment.stored import not_aligned
from wikiweave.sections.ranking.scores import KEPT_CANDIDATES
from wikiweave.sections.roles import Role
from wikiweave.sections.titles.answers import Candidate, EncoderTrust, Lookup, TitleUsage
from wikiweave.sections.titles.current_labels import CurrentLabels
from wikiweave.sections.titles.on_demand import TITLES_IN_MEMORY, OnDemandRanker
from wikiweave.sections.titles.overrides import TitleLabels, apply_overrides
from wikiweave.sections.titles.stored_guesses import ANSWER_SCHEMA, StoredGuesses
from wikiweave.sections.titles.title_roles import TitleRoles
from wikiweave.sections.titles.workspace_clues import WorkspaceClues
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.pairs import Pair, pair_name

TABLES_IN_MEMORY = 256


class TitleIndex:
    """One build's answers: the ranker's guesses, after `apply_overrides`. Threads may share it.

    A language paired with itself means its synonyms. A pair that is not aligned has no guesses.
    """

    def __init__(
        self, ws: Workspace, tables_in_memory: int = TABLES_IN_MEMORY, *, with_labels: bool = True
    ) -> None:
        self.ws, self.tables, self.on_demand = ws, guess_tables(ws), OnDemandRanker(ws)
        self.roles = TitleRoles(ws, self.on_demand, tables_in_memory)
        self.current_labels, self._with_labels = CurrentLabels(ws), with_labels
        self._guessed = lru_cache(TITLES_IN_MEMORY)(
            lambda pair, key: _by_key(self._stored(pair).of(key))
        )
        self.clues = WorkspaceClues(ws)
        self.encoder_trust = lru_cache(tables_in_memory)(self._read_trust)
        self.usages = lru_cache(tables_in_memory)(self._read_usages)
        self._stored = lru_cache(tables_in_memory)(self._read_guesses)
        self._in_memory: MutableMapping[Pair, StoredGuesses] = WeakValueDictionary()
        self._search = lru_cache(tables_in_memory)(
            lambda lang: TitleSearch(pa.chunked_array([list(self.usages(lang))], pa.string()))
        )

    def lookup(self, pair: Pair, titles: Sequence[str], top: int = KEPT_CANDIDATES) -> list[Lookup]:
        """One result for each title. Those that the corpus lacks are ranked now, which is slow."""
        require_at_least(1, top=top)
        unseen = [title for title in titles if self.needs_ranking(pair, title)]
        ranked = self.on_demand.guesses(pair, unseen)
        return [
            Lookup.of(title, self._answer(pair, title, ranked.get(title_key(title)))[:top])
            for title in titles
        ]

    def candidates(self, pair: Pair, title: str, top: int = KEPT_CANDIDATES) -> list[Candidate]:
        """As `lookup`, but always quick: a title that the corpus lacks gets only its labels."""
        return self._answer(pair, title)[:top]

    def probabilities(self, pair: Pair, title: str) -> Mapping[str, float]:
        """Those of a title's `candidates`, by key."""
        is_labelled = (key := title_key(title)) in self.labels(pair)
        return _by_key(self._answer(pair, key)) if is_labelled else self._guessed(pair, key)

    def table(self, pair: Pair, top: int = KEPT_CANDIDATES) -> pa.Table:
        """The `candidates` of all of a pair's titles, commonest first."""
        stored, labels = self._stored(pair), self.labels(pair)
        overridden, rows = sorted(labels), []
        for key in overridden:
            source = stored.source(key, labels[key].title if key in labels else key)
            for rank, c in enumerate(self.candidates(pair, key, top), 1):
                rows.append((*source, c.title, c.probability, rank, c.origin))
        records = [dict(zip(ANSWER_SCHEMA.names, row, strict=True)) for row in rows]
        is_overridden = pc.field("source_key").isin(pa.array(overridden, pa.string()))
        parts = (
            stored.table(top).filter(~is_overridden),
            pa.Table.from_pylist(records, ANSWER_SCHEMA),
        )
        order = [("source_articles", "descending"), ("source_key", "ascending")]
        return pa.concat_tables(parts).sort_by(order)

    def _answer(
        self, pair: Pair, title: str, guesses: Sequence[Candidate] | None = None
    ) -> list[Candidate]:
        key = title_key(title)
        guesses = guesses or self._stored(pair).of(key)
        return apply_overrides(guesses, self.usages(pair[1]), self.labels(pair).get(key))

    def needs_ranking(self, pair: Pair, title: str) -> bool:
        """Whether it is unseen or below the frequency floor, and so has no stored guesses."""
        key = title_key(title)
        is_known = not key or key in self._stored(pair) or key in self.usages(pair[0])
        return pair in self.tables and not is_known

    def is_in_memory(self, pair: Pair) -> bool:
        """Whether `candidates` will read no large file."""
        return pair in self._in_memory and self.current_labels.is_loaded(pair)

    def labels(self, pair: Pair) -> Mapping[str, TitleLabels]:
        """By the key of a source title."""
        return self.current_labels.of(pair) if self._with_labels else {}

    def pair(self, source: str, target: str | None = None) -> Pair:
        """The aligned pair that a user named. Without a target, the source's synonyms."""
        pair = self.ws.language(source), self.ws.language(source if target is None else target)
        if target is not None and pair[0] == pair[1]:
            cause = f"The source and the target are both {pair[0]}. Name two languages."
            raise InputError(cause, code="same_wiki")
        if pair not in self.tables:
            named = f"{pair[0]} is" if target is None else f"{pair[0]} and {pair[1]} are"
            raise not_aligned(self.ws, f"{named} not aligned yet")
        return pair

    def aligned_pairs(self) -> list[Pair]:
        """Those of two languages, of which there must be some."""
        if pairs := [pair for pair in self.tables if pair[0] != pair[1]]:
            return pairs
        raise not_aligned(self.ws, "has no alignments yet")

    def partners(self, lang: str) -> list[str]:
        """The wikis whose titles are aligned with this one's."""
        return [source for source, target in self.tables if source != lang == target]

    def usage(self, lang: str, title: str) -> TitleUsage | None:
        return self.usages(lang).get(title_key(title))

    def role(self, lang: str, title: str) -> Role | None:
        """What an appendix is for. None for content."""
        return self.roles.of(lang, [title])[0]

    def search(self, lang: str, text: str, top: int) -> list[TitleUsage]:
        """The title itself, and then the commonest that hold the text."""
        wanted, usages = title_key(text), self.usages(lang)
        keys = dict.fromkeys([wanted, *self._search(lang).holding(wanted)[:top].to_pylist()])
        return [usages[key] for key in keys if key in usages][:top]

    def _read_guesses(self, pair: Pair) -> StoredGuesses:
        guesses = self._in_memory[pair] = StoredGuesses(self.tables.get(pair))
        return guesses

    def _read_trust(self, pair: Pair) -> EncoderTrust | None:
        """None if the encoder was not tested on these wikis, or too few translations are known."""
        table = self.ws.find("encoder_trust", pair_name(*sorted(pair)))
        tested = table and EncoderTrust(**table.read().to_pylist()[0])
        return tested if tested and not isnan(tested.trust) else None

    def _read_usages(self, lang: str) -> dict[str, TitleUsage]:
        """The titles above the frequency floor, by key, commonest first."""
        if (table := self.ws.find("titles", lang)) is None:
            return {}
        keys, *columns = table.read(["key", *TitleUsage._fields]).columns
        usages = map(TitleUsage, *(column.to_pylist() for column in columns))
        return dict(zip(keys.to_pylist(), usages, strict=True))


def _by_key(candidates: Sequence[Candidate]) -> dict[str, float]:
    return {title_key(c.title): c.probability for c in candidates[:KEPT_CANDIDATES]}
