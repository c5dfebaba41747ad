"""Why the model ranks as it does: for one title, and over all of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow.compute as pc

from wikiweave.languages import title_key
from wikiweave.sections.ranking.feature_rows import FeatureRows
from wikiweave.sections.ranking.wikis import pivots_of
from wikiweave.sections.titles.answers import MIN_CONFIDENT, Candidate, Lookup
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.sections.titles.lookup import as_list
from wikiweave.workspace.folder import open_workspace
from wikiweave.workspace.pairs import Pair, pair_name

EXAMPLES = 3
STRONGEST_FEATURES = 4
MIN_PIVOT_STRENGTH = 0.05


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
    """A few in which the two sections were matched, by their titles in the two wikis."""
    features: list[FeatureEffect]
    pivots: list[Pivot]


@dataclass(frozen=True)
class Explanation(Lookup):
    candidates: Sequence[ExplainedCandidate]


def explain_titles(
    titles: str | Sequence[str], source: str, target: str, workspace: str | Path, *, top: int = 5
) -> list[Explanation]:
    """As `lookup_titles`, with the evidence for each candidate."""
    index = TitleIndex(open_workspace(workspace))
    return explain(index, index.pair(source, target), as_list(titles), top)


def explain(index: TitleIndex, pair: Pair, titles: Sequence[str], top: int) -> list[Explanation]:
    found, explainer = index.lookup(pair, titles, top), _Explainer(index, pair, [*titles])
    return [
        Explanation(f.title, f.confident, [explainer.explain(f.title, c) for c in f.candidates])
        for f in found
    ]


def feature_importances(workspace: str | Path) -> dict[str, dict[str, float]]:
    """For `translations` and `synonyms`, each feature's share of the effect, largest first."""
    return TitleIndex(open_workspace(workspace)).on_demand.ranker.importances()


class _Explainer:
    def __init__(self, index: TitleIndex, pair: Pair, titles: list[str]) -> None:
        self._index, self._pair, self._articles = index, pair, cache(self._articles_with)
        # Today's features would not explain what another version's ranker did.
        has_evidence = index.on_demand.has_evidence(pair)
        self._wikis, self._rows = wikis, _ = index.on_demand.features(pair, titles * has_evidence)
        self._routes = {
            pivot: (wikis.affinity(pair[0], pivot), wikis.affinity(pivot, pair[1]).tocsc())
            for pivot in pivots_of(wikis.hubs, *pair)
        }

    def explain(self, title: str, candidate: Candidate) -> ExplainedCandidate:
        sides = list(zip(self._pair, map(title_key, (title, candidate.title)), strict=True))
        ours, theirs = (self._articles(lang, key) for lang, key in sides)
        shared = sorted(ours.keys() & theirs.keys(), key=lambda concept: ours[concept])
        s, t = (self._wikis.lexicon(lang).index.get(key) for lang, key in sides)
        rows = self._rows.get(title_key(title))
        return ExplainedCandidate(
            **vars(candidate),
            labelled=candidate.origin == "label",
            shared_articles=len(shared),
            examples=[(ours[c], theirs[c]) for c in self._matched(sides, shared)[:EXAMPLES]],
            features=[] if rows is None or t is None else self._features(rows, t),
            pivots=[] if s is None or t is None else self._pivots(s, t),
        )

    def _articles_with(self, lang: str, key: str) -> dict[str, str]:
        wanted = (pc.field("key") == key) & pc.field("concept").is_valid()
        rows = self._index.ws.table("outlines", lang).read(["concept", "article"], wanted)
        return dict(zip(*rows.to_pydict().values(), strict=True))

    def _matched(self, sides: Sequence[tuple[str, str]], shared: list[str]) -> list[str]:
        """The surest first. All of them for a build that matched no sections."""
        (a, key_a), (b, key_b) = sorted(sides)
        if (table := self._index.ws.find("section_matches", pair_name(a, b))) is None:
            return shared
        wanted = (pc.field("key_a") == key_a) & (pc.field("key_b") == key_b)
        rows = table.read(where=wanted & (pc.field("probability") >= MIN_CONFIDENT))
        rows = rows.sort_by([("probability", "descending"), ("concept", "ascending")])
        return list(filter(set(shared).__contains__, rows["concept"].unique().to_pylist()))

    def _features(self, rows: FeatureRows, target: int) -> list[FeatureEffect]:
        if not (is_own := rows.target == target).any():
            return []
        (effects,) = self._index.on_demand.ranker.feature_effects(self._pair, rows)[is_own].tolist()
        (values,) = rows.values[is_own].tolist()
        described = (
            FeatureEffect(name, None if np.isnan(value) else round(value, 3), round(effect, 2))
            for name, value, effect in zip(rows.names, values, effects, strict=True)
        )
        return sorted(described, key=lambda feature: -abs(feature.effect))[:STRONGEST_FEATURES]

    def _pivots(self, source: int, target: int) -> list[Pivot]:
        pivots = []
        for lang, (there, onward) in self._routes.items():
            strengths = there[[source]].toarray().ravel() * onward[:, [target]].toarray().ravel()
            if strengths.max(initial=0) >= MIN_PIVOT_STRENGTH:
                title = list(self._index.usages(lang).values())[int(strengths.argmax())].title
                pivots.append(Pivot(lang, title, round(float(strengths.max()), 2)))
        return sorted(pivots, key=lambda pivot: -pivot.strength)
