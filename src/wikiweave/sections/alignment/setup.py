"""The presets' methods, and how one build uses its own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from wikiweave.engine.local import Engine
from wikiweave.sections.alignment.default_method import DefaultMethod
from wikiweave.sections.alignment.paper.method import PaperMethod
from wikiweave.sections.alignment.stored import StoredWikis, not_aligned
from wikiweave.sections.ranking.feature_rows import Features
from wikiweave.sections.ranking.ranker import Ranker
from wikiweave.sections.settings import AlignSettings, Inference, Preset
from wikiweave.vectors.encoders import Encoder
from wikiweave.workspace.folder import Workspace, WorkspaceUpdate
from wikiweave.workspace.pairs import Pair
from wikiweave.workspace.table import Table

WHOLE_WORKSPACE = "all"


class Method(Protocol):
    """All that differs between the presets."""

    features: Features
    default_inference: Inference
    extras: Sequence[str]
    own_tables: Sequence[str]
    """The names of the tables that no other method writes."""

    def encoder(self, settings: AlignSettings) -> Encoder | None:
        """What gives any text a vector. Without one, only the corpus's titles can be ranked."""

    def bundled_ranker(self, settings: AlignSettings) -> Path: ...

    def gather_evidence(
        self, ws: WorkspaceUpdate, engine: Engine, settings: AlignSettings, pairs: Sequence[Pair]
    ) -> list[str]:
        """Write the tables that the features read. Returns the wikis that may serve as pivots."""

    def evidence(self, hubs: Sequence[str], pairs: Sequence[Pair]) -> Mapping[str, Sequence[str]]:
        """By the name of a table, the shards that are read to rank these pairs."""


METHODS: Mapping[Preset, Method] = {"default": DefaultMethod(), "paper": PaperMethod()}


@dataclass(frozen=True)
class RankingSetup:
    settings: AlignSettings
    hubs: Sequence[str]
    """The languages that may serve as pivots, best first."""

    @classmethod
    def of(cls, ws: Workspace) -> "RankingSetup":
        if not (model := ws.find("model", WHOLE_WORKSPACE)):
            raise not_aligned(ws, "has no alignments yet")
        return cls(AlignSettings().updated(**ws.settings), model.manifest.recipe.params["hubs"])

    @property
    def method(self) -> Method:
        return METHODS[self.settings.preset]

    def wikis(self, ws: Workspace, pairs: Sequence[Pair]) -> StoredWikis:
        """The tables that are read to rank these pairs."""
        shards = self.method.evidence(self.hubs, pairs)
        return StoredWikis.of(ws, shards, self.hubs)

    def bundled_ranker(self) -> Ranker:
        file = self.method.bundled_ranker(self.settings)
        return Ranker.from_json(file.read_text(encoding="utf-8"), self.method.features, file)

    def stored_ranker(self, model: Table) -> Ranker:
        return _read_ranker(model, self.settings.preset)


@lru_cache(maxsize=2)
def _read_ranker(model: Table, preset: Preset) -> Ranker:
    return Ranker.from_json(model.read()["json"][0].as_py(), METHODS[preset].features, model.folder)
