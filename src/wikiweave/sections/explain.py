"""Why the model ranks as it does: for one title, and over all of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.languages import title_key
from wikiweave.sections.lookup import answers_from
from wikiweave.sections.on_demand import LiveRanker
from wikiweave.sections.ranking.trees import FeatureRows
from wikiweave.sections.ranking.wikis import pivots_of
from wikiweave.sections.results import Candidate, Lookup, alignment_table
from wikiweave.sections.settings import WHOLE_WORKSPACE, Settings
from wikiweave.sections.stages.stored import read_model
from wikiweave.workspace.folder import Workspace, open_workspace
from wikiweave.workspace.pairs import pair_of

EXAMPLES = 3
STRONGEST_FEATURES = 4
LEAST_PIVOT_STRENGTH = 0.05


@dataclass(frozen=True)
class FeatureEffect:
    name: str
    value: float | None
    """None where its evidence is missing."""
    effect: float
    """What it adds to the log-odds."""


@dataclass(frozen=True)
class Pivot:
    lang: str
    title: str
    strength: float
    """From 0 to 1: how surely the source leads to this title, and this title to the candidate."""


@dataclass(frozen=True, kw_only=True)
class ExplainedCandidate(Candidate):
    labelled: bool
    shared_articles: int
    """The subjects whose article has the title in one wiki, and the candidate in the other."""
    examples: list[tuple[str, str]]
    """A few of them, by their titles in the two wikis."""
    features: list[FeatureEffect]
    pivots: list[Pivot]


@dataclass(frozen=True)
class Explanation(Lookup):
    candidates: Sequence[ExplainedCandidate]


def explain_titles(
    titles: str | Sequence[str], source: str, target: str, workspace: str | Path, *, top: int = 5
) -> list[Explanation]:
    """As `lookup_titles`, with the evidence for each candidate."""
    ws = open_workspace(workspace)
    table = alignment_table(ws, source, target)
    found = answers_from(ws, table, pair_of(table.shard), titles, top)
    witness = _Witness(ws, LiveRanker(ws, table, pair_of(table.shard), [f.title for f in found]))
    rows = dict(witness.ranker.rows_of(title_key(f.title) for f in found))
    return [
        Explanation(
            f.title,
            f.confident,
            [witness.explained(f.title, c, rows.get(title_key(f.title))) for c in f.candidates],
        )
        for f in found
    ]


def feature_importances(workspace: str | Path) -> dict[str, dict[str, float]]:
    """For `translations` and `synonyms`, each feature's share of the trees' gain, largest first."""
    ws = open_workspace(workspace)
    Settings.of(ws)
    model = read_model(ws.table("model", WHOLE_WORKSPACE))
    return {
        "translations": model.translations.importances(),
        "synonyms": model.synonyms.importances(),
    }


class _Witness:
    def __init__(self, ws: Workspace, ranker: LiveRanker) -> None:
        self.ranker, self._ws = ranker, ws
        self._articles = cache(self._articles_with)
        (source, target), wikis = ranker.pair, ranker.wikis
        self._routes = {
            pivot: (wikis.affinity(source, pivot), wikis.affinity(pivot, target).tocsc())
            for pivot in pivots_of(wikis.hubs, source, target)
        }

    def explained(
        self, title: str, candidate: Candidate, rows: FeatureRows | None
    ) -> ExplainedCandidate:
        (source, target), wikis = self.ranker.pair, self.ranker.wikis
        keys = title_key(title), title_key(candidate.title)
        ours, theirs = self._articles(source, keys[0]), self._articles(target, keys[1])
        shared = sorted((ours[concept], theirs[concept]) for concept in ours.keys() & theirs.keys())
        s, t = wikis.lexicon(source).index.get(keys[0]), wikis.lexicon(target).index.get(keys[1])
        return ExplainedCandidate(
            candidate.title,
            candidate.probability,
            labelled=candidate.probability == 1,
            shared_articles=len(shared),
            examples=shared[:EXAMPLES],
            features=[] if rows is None or t is None else self._features(rows, t),
            pivots=[] if s is None or t is None else self._pivots(s, t),
        )

    def _articles_with(self, lang: str, key: str) -> dict[str, str]:
        wanted = (pc.field("key") == key) & pc.field("concept").is_valid()
        rows = self._ws.table("outlines", lang).read(["concept", "article"], wanted)
        return dict(zip(*rows.to_pydict().values(), strict=True))

    def _features(self, rows: FeatureRows, target: int) -> list[FeatureEffect]:
        is_own = rows.target == target
        if not is_own.any():
            return []
        (effects,), (values,) = self.ranker.trees.contributions(rows)[is_own], rows.features[is_own]
        described = (
            FeatureEffect(name, None if np.isnan(value) else round(value, 3), round(effect, 2))
            for name, value, effect in zip(
                rows.directions, values.tolist(), effects.tolist(), strict=True
            )
        )
        return sorted(described, key=lambda feature: -abs(feature.effect))[:STRONGEST_FEATURES]

    def _pivots(self, source: int, target: int) -> list[Pivot]:
        pivots = []
        for lang, (there, onward) in self._routes.items():
            strengths = there[[source]].toarray().ravel() * onward[:, [target]].toarray().ravel()
            if strengths.max(initial=0) >= LEAST_PIVOT_STRENGTH:
                titles: pa.ChunkedArray = self._ws.table("titles", lang).read(["title"])["title"]
                title = titles[int(strengths.argmax())].as_py()
                pivots.append(Pivot(lang, title, round(float(strengths.max()), 2)))
        return sorted(pivots, key=lambda pivot: -pivot.strength)
