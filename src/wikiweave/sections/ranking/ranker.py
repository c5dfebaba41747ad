"""The ranker, which gives each candidate its probability."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from wikiweave.sections.ranking.feature_rows import STARTING_FEATURE, FeatureRows, Features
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

    @classmethod
    def from_json(cls, text: str, features: Features, name: object) -> "Ranker":
        """Refuses a ranker that was trained on other features."""
        content = json.loads(text)
        return cls(
            Trees.checked(content["translations"], features.translations.directions, name),
            Trees.checked(content["synonyms"], features.synonyms.directions, name),
            content["rules"],
        )

    def to_json(self) -> str:
        trees = {"translations": self.translations.document, "synonyms": self.synonyms.document}
        return json.dumps({"rules": self.rules, **trees}, separators=(",", ":")) + "\n"

    def score(self, pair: Pair, rows: FeatureRows) -> Scores:
        """Each title's best candidates. `rows` must hold all of a title's candidates, or none.

        The trees correct the first pass's log-odds. A title's translations then share one
        probability with "no counterpart", while each synonym is judged alone.
        """
        trees = self._trees(pair)
        probabilities = trees.probabilities(rows.values, rows.starting_log_odds, rows.source)
        return Scores.ranked(rows.source, rows.target, probabilities)

    def feature_effects(self, pair: Pair, rows: FeatureRows) -> Floats:
        """What each feature adds to the log-odds of each of one title's candidates."""
        effects, start = self._trees(pair).contributions(rows.values), rows.starting_log_odds
        if STARTING_FEATURE in rows.names:
            effects[:, rows.names.index(STARTING_FEATURE)] += start - start.mean()
        return np.asarray(effects, np.float32)

    def _trees(self, pair: Pair) -> Trees:
        return self.synonyms if pair[0] == pair[1] else self.translations
