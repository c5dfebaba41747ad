"""Everything that labels teach, and the models that ship in the package."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from wikiweave.sections.ranking.features import translation_rows
from wikiweave.sections.ranking.paper_features import paper_rows
from wikiweave.sections.ranking.synonyms import exclusive_synonym_rows, synonym_rows
from wikiweave.sections.ranking.trees import Describe, Trees
from wikiweave.sections.settings import PAPER, Settings
from wikiweave.storage import PACKAGE
from wikiweave.workspace.pairs import Pair

SHIPPED_LANGUAGES = ("ar", "en", "es", "fr", "ja", "ru")


@dataclass(frozen=True)
class Model:
    translations: Trees
    synonyms: Trees
    rules: Mapping[str, str]
    """The global model's weighted rules, for each kind of inference."""

    @classmethod
    def shipped(cls, settings: Settings) -> "Model":
        return cls.from_json((PACKAGE / settings.shipped_model).read_text(encoding="utf-8"))

    @classmethod
    def from_json(cls, text: str) -> "Model":
        content = json.loads(text)
        translations, synonyms = (Trees.from_json(content[n]) for n in ("translations", "synonyms"))
        return cls(translations, synonyms, content["rules"])

    def to_json(self) -> str:
        trees = {"translations": self.translations.to_json(), "synonyms": self.synonyms.to_json()}
        return json.dumps({"rules": self.rules, **trees}, separators=(",", ":")) + "\n"

    def trees_for(self, pair: Pair) -> Trees:
        return self.synonyms if pair[0] == pair[1] else self.translations


def describer(preset: str, pair: Pair) -> Describe:
    """A language paired with itself means its synonyms."""
    if pair[0] == pair[1]:
        return synonym_rows if preset == PAPER else exclusive_synonym_rows
    return paper_rows if preset == PAPER else translation_rows
