"""The ranker, which gives each candidate its probability."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from wikiweave.sections.ranking.feature_rows import STARTING_FEATURE, FeatureRows, Features
from wikiweave.sections.ranking.network import Network
from wikiweave.sections.ranking.scores import Scores
from wikiweave.trees.model import Trees
from wikiweave.vectors.groups import Floats
from wikiweave.workspace.pairs import Pair


@dataclass(frozen=True)
class Ranker:
    translations: Trees
    synonyms: Trees
    rules: Mapping[str, str]
    """The global model's weighted rules, for each kind of inference."""
    network: Network | None = None
    """For translations, between the first pass and the trees."""

    @classmethod
    def from_json(cls, text: str, features: Features, name: object) -> "Ranker":
        """Refuses a ranker that was trained on other features."""
        content = json.loads(text)
        network, names = content.get("network"), features.translations.directions
        return cls(
            Trees.checked(content["translations"], names, name),
            Trees.checked(content["synonyms"], features.synonyms.directions, name),
            content["rules"],
            network and Network.checked(network, names, name),
        )

    def to_json(self) -> str:
        trees = {"translations": self.translations.document, "synonyms": self.synonyms.document}
        network = {"network": self.network.document} if self.network else {}
        return json.dumps({"rules": self.rules, **trees, **network}, separators=(",", ":")) + "\n"

    def score(self, pair: Pair, rows: FeatureRows) -> Scores:
        """Each title's best candidates. `rows` must hold all of a title's candidates, or none.

        The network and the trees correct the first pass's log-odds. A title's translations then
        share one probability with "no counterpart", while each synonym is judged alone.
        """
        start = self.log_odds_before_trees(pair, rows)
        probabilities = self._trees(pair).probabilities(rows.values, start, rows.source)
        return Scores.ranked(rows.source, rows.target, probabilities)

    def log_odds_before_trees(self, pair: Pair, rows: FeatureRows) -> Floats:
        if self.network and pair[0] != pair[1]:
            return rows.starting_log_odds + self.network.log_odds(rows.values)
        return rows.starting_log_odds

    def importances(self) -> dict[str, dict[str, float]]:
        translations = self.network.importances if self.network else self.translations.importances()
        return {"translations": translations, "synonyms": self.synonyms.importances()}

    def feature_effects(self, pair: Pair, rows: FeatureRows) -> Floats:
        """What each feature adds to the log-odds of each of one title's candidates."""
        effects, start = self._trees(pair).contributions(rows.values), rows.starting_log_odds
        if self.network and pair[0] != pair[1]:
            effects += self.network.contributions(rows.values)
        if STARTING_FEATURE in rows.names:
            effects[:, rows.names.index(STARTING_FEATURE)] += start - start.mean()
        return np.asarray(effects, np.float32)

    def _trees(self, pair: Pair) -> Trees:
        return self.synonyms if pair[0] == pair[1] else self.translations
