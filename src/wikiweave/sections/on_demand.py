"""Ranking a few titles when asked: those that the corpus never saw, and those to be explained."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from wikiweave.errors import InputError
from wikiweave.languages import title_key
from wikiweave.sections.ranking.lexicon import encoder_text
from wikiweave.sections.ranking.model import describer
from wikiweave.sections.ranking.trees import FeatureRows
from wikiweave.sections.results import Candidate
from wikiweave.sections.settings import ALIGN_COMMAND, PAPER, WHOLE_WORKSPACE, Settings
from wikiweave.sections.stages.answers import MOST_PROBABLE
from wikiweave.sections.stages.stored import StoredWikis, read_model
from wikiweave.vectors.encoders import Encoder
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.pairs import Pair
from wikiweave.workspace.table import Table


class LiveRanker:
    """One pair of a workspace's languages, with the model that aligned it."""

    def __init__(self, ws: Workspace, table: Table, pair: Pair, titles: Sequence[str]) -> None:
        ws.require_current([table], ALIGN_COMMAND)
        self.settings, self.pair = Settings.of(ws), pair
        self.trees = read_model(ws.table("model", WHOLE_WORKSPACE)).trees_for(pair)
        self.wikis = StoredWikis.for_ranking(ws, self.settings, [pair]).load()
        seen = self.wikis.lexicon(pair[0]).index
        spelled = {title_key(title): " ".join(title.split()) for title in titles}
        self._unseen = {key: title for key, title in spelled.items() if key and key not in seen}
        if self._unseen and self.settings.preset != PAPER:
            vectors = encoder_of(ws, pair[0]).encode(list(map(encoder_text, self._unseen.values())))
            self.wikis = self.wikis.with_unseen(pair[0], list(self._unseen.values()), vectors)

    def rows_of(self, keys: Iterable[str]) -> Iterator[tuple[str, FeatureRows]]:
        """Each title's candidates, if it has any."""
        source, target = map(self.wikis.lexicon, self.pair)
        sources = np.unique([source.index[key] for key in keys if key in source.index])
        describe = describer(self.settings.preset, self.pair)
        for rows in describe(self.wikis, self.pair, sources) if len(sources) else ():
            # Among synonyms, one unseen title is no answer for another.
            known = rows.where(target.articles[rows.target] > 0)
            for row in np.unique(known.source):
                yield source.keys[row], known.of_source(row)

    def unseen_candidates(self) -> dict[str, list[Candidate]]:
        if self.settings.preset == PAPER:
            raise InputError("The paper's method needs a title to co-occur with its counterpart.")
        titles = self.wikis.lexicon(self.pair[1]).titles
        found = {}
        for key, rows in self.rows_of(self._unseen):
            _, targets, probabilities = self.trees.scores(rows).columns
            found[key] = [
                Candidate(titles[target], round(min(probability, MOST_PROBABLE), 4))
                for target, probability in zip(targets, probabilities.tolist(), strict=True)
            ]
        return found


def encoder_of(ws: Workspace, lang: str) -> Encoder:
    params = ws.table("title_vectors", lang).manifest.recipe.params
    encoder = Encoder(params["encoder"])
    if encoder.identity != params["identity"]:
        raise InputError(f"{encoder.name}: has changed or moved. Repeat `{ALIGN_COMMAND}`.")
    return _kept_loaded(encoder.name, encoder.identity)


@lru_cache(maxsize=1)
def _kept_loaded(name: str, identity: str) -> Encoder:
    return Encoder(name)
