"""Ranking a few titles when asked: those that the corpus lacks, and those to be explained."""

import threading
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache

import numpy as np
from cachetools import LRUCache

from wikiweave.errors import InputError, StaleError, StorageError
from wikiweave.languages import title_key
from wikiweave.progress import log
from wikiweave.sections.alignment.guesses import MAX_GUESS_PROBABILITY, guess_tables
from wikiweave.sections.alignment.setup import WHOLE_WORKSPACE, RankingSetup
from wikiweave.sections.alignment.stored import StoredWikis
from wikiweave.sections.ranking.feature_rows import FeatureRows
from wikiweave.sections.ranking.lexicon import Lexicon
from wikiweave.sections.ranking.ranker import Ranker
from wikiweave.sections.ranking.scores import Scores
from wikiweave.sections.ranking.wikis import Wikis, listed_wikis
from wikiweave.sections.settings import align_command
from wikiweave.sections.titles.answers import Candidate
from wikiweave.vectors.encoders import Encoder
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.pairs import Pair, pair_name
from wikiweave.workspace.table import Table
from wikiweave.workspace.versions import STAGE_VERSIONS

PAIRS_IN_MEMORY = 4
TITLES_IN_MEMORY = 10_000


class OnDemandRanker:
    """Keeps the ranker, the encoder, the latest pairs' evidence and the latest guesses loaded."""

    def __init__(self, ws: Workspace) -> None:
        self._ws = ws
        self._wikis = lru_cache(PAIRS_IN_MEMORY)(self._load_wikis)
        self._guesses = LRUCache[tuple[Pair, str], list[Candidate]](TITLES_IN_MEMORY)
        self._lock, self._warn_once = threading.Lock(), cache(log.warning)

    @cached_property
    def setup(self) -> RankingSetup:
        return RankingSetup.of(self._ws)

    @property
    def ranker(self) -> Ranker:
        model = self._ws.table("model", WHOLE_WORKSPACE)
        return self.setup.stored_ranker(model) if _is_ours(model) else self._bundled_ranker

    @cached_property
    def _bundled_ranker(self) -> Ranker:
        return self.setup.bundled_ranker()

    def has_evidence(self, pair: Pair) -> bool:
        """Whether the pair was aligned by this version's stages, whose tables it can read."""
        return _is_ours(self._ws.table("local_scores", pair_name(*pair)))

    @cached_property
    def encoder(self) -> Encoder | None:
        """The one that gave the stored titles their vectors, if the method uses one."""
        if (encoder := self.setup.method.encoder(self.setup.settings)) is None:
            return None
        used = (table.manifest.recipe.params for table in self._ws.tables("title_vectors"))
        if not any(encoder.could_be(params.get("identity", "")) for params in used):
            raise StaleError(f"{encoder.name}: has changed. Run `{align_command(self._ws)}`.")
        return _kept_loaded(encoder.name, encoder.identity)

    def guesses(self, pair: Pair, titles: Sequence[str]) -> dict[str, list[Candidate]]:
        """By key, for titles that the corpus lacks. Where they cannot be ranked, it says why."""
        keys = {title_key(title): title for title in titles}
        with self._lock:
            found = {key: self._guesses[pair, key] for key in keys if (pair, key) in self._guesses}
        try:
            ranked = dict(self._rank(pair, [keys[key] for key in keys if key not in found]))
        except StorageError:
            raise
        except InputError as error:
            self._warn_once(f"Titles that are unseen or below the floor get no guesses. {error}")
            return found
        with self._lock:
            self._guesses.update({(pair, key): guesses for key, guesses in ranked.items()})
        return found | ranked

    def features(self, pair: Pair, titles: Sequence[str]) -> tuple[Wikis, dict[str, FeatureRows]]:
        """The wikis with these titles added, and by key the candidates of each that has any."""
        wikis = self._wikis(pair)
        spelled = {title_key(title): " ".join(title.split()) for title in titles}
        unseen = [
            t for key, t in spelled.items() if key and key not in wikis.lexicon(pair[0]).index
        ]
        if unseen and self.encoder:
            wikis = wikis.with_unseen(pair[0], unseen, self.encoder)
        source, target = map(wikis.lexicon, pair)
        sources = np.unique([source.index[key] for key in spelled if key in source.index])
        found: dict[str, FeatureRows] = {}
        describe = self.setup.method.features.for_pair(pair).rows
        for rows in describe(wikis, pair, sources) if len(sources) else ():
            # Among synonyms, one unseen title is not offered for another.
            known = rows.where(target.articles[rows.target] > 0)
            found |= {source.keys[row]: known.of_source(row) for row in np.unique(known.source)}
        return wikis, found

    def _rank(self, pair: Pair, titles: Sequence[str]) -> Iterator[tuple[str, list[Candidate]]]:
        if not titles:
            return
        if self.encoder is None:
            raise InputError("The paper's method needs a title to co-occur with its counterpart.")
        wikis, found = self.features(pair, titles)
        for key, rows in found.items():
            yield key, as_guesses(self.ranker.score(pair, rows), wikis.lexicon(pair[1]))

    def _load_wikis(self, pair: Pair) -> Wikis:
        if self.has_evidence(pair):
            self._ws.require_current([guess_tables(self._ws)[pair]], align_command(self._ws))
            return self.setup.wikis(self._ws, [pair]).load()
        self._warn_once(
            "Another version of wikiweave aligned this workspace, so answers show no features, and "
            "unseen titles are ranked by their words alone. "
            f"Run `{align_command(self._ws)}`."
        )
        stored = StoredWikis.of_titles(self._ws, pair).load()
        return listed_wikis({lang: stored.lexicon(lang).without_corpus() for lang in pair})


def as_guesses(scores: Scores, target: Lexicon) -> list[Candidate]:
    """One title's scores, capped and rounded as the stored ones are."""
    probabilities = np.minimum(scores.probability, MAX_GUESS_PROBABILITY).astype(np.float64)
    titles = (target.titles[row] for row in scores.target)
    return list(map(Candidate, titles, probabilities.round(4).tolist()))


def _is_ours(table: Table) -> bool:
    return table.manifest.recipe.version == STAGE_VERSIONS[table.name]


@lru_cache(maxsize=1)
def _kept_loaded(name: str, identity: str) -> Encoder:
    return Encoder(name)
