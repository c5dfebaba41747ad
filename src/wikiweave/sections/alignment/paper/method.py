"""The paper's method: aligned word vectors, and only the candidates that co-occur."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from wikiweave.engine.local import Engine
from wikiweave.sections.alignment.counting import Scope, count_titles
from wikiweave.sections.alignment.paper.features import TRANSLATIONS
from wikiweave.sections.alignment.paper.stages import TABLES, compare_sections, measure_sections
from wikiweave.sections.alignment.stored import common_evidence
from wikiweave.sections.ranking.feature_rows import Features
from wikiweave.sections.ranking.synonyms import PAPER_SYNONYMS
from wikiweave.sections.roles import find_roles
from wikiweave.sections.settings import AlignSettings, Inference
from wikiweave.vectors.encoders import NO_ENCODER, Encoder
from wikiweave.workspace.folder import WorkspaceUpdate
from wikiweave.workspace.pairs import Pair, languages_of

SCOPE = Scope(deepest_level=2, partners=40, all_partners_up_to=20_000)


class PaperMethod:
    features = Features(TRANSLATIONS, PAPER_SYNONYMS)
    default_inference: Inference = "global"
    extras: Sequence[str] = ("fasttext",)
    own_tables: Sequence[str] = TABLES

    def encoder(self, settings: AlignSettings) -> None:
        return None

    def bundled_ranker(self, settings: AlignSettings) -> Path:
        return Path(__file__).with_name("rankers") / "paper.json"

    def gather_evidence(
        self, ws: WorkspaceUpdate, engine: Engine, settings: AlignSettings, pairs: Sequence[Pair]
    ) -> list[str]:
        count_titles(ws, engine, pairs, settings.max_titles, SCOPE)
        find_roles(ws, engine, Encoder(NO_ENCODER), languages_of(pairs))
        measure_sections(ws, engine, pairs)
        compare_sections(ws, engine, pairs)
        return []

    def evidence(self, hubs: Sequence[str], pairs: Sequence[Pair]) -> Mapping[str, Sequence[str]]:
        common = common_evidence(languages_of(pairs), pairs)
        translated = languages_of(pair for pair in pairs if pair[0] != pair[1])
        return {**common, "title_statistics": translated, "similarities": common["cooccurrence"]}
