"""How far the answers for two wikis can be trusted. The grades are a rule of thumb."""

from dataclasses import dataclass
from math import sqrt

from wikiweave.sections.titles.answers import EncoderTrust
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.pairs import Pair, pair_name

VERY_FEW_ARTICLES, FEW_ARTICLES, MANY_ARTICLES = 30, 100, 1_000
KNOWN, PARTLY_KNOWN = 0.8, 0.2
LOW_COVERAGE, HIGH_COVERAGE = 0.2, 0.4


@dataclass(frozen=True)
class PairTrust:
    shared: int | None
    """The subjects whose articles have sections in both wikis. None if they were not counted."""
    encoder: EncoderTrust | None
    coverage: float
    """In the better direction. A small wiki has no title for most of a large one's sections."""

    @property
    def weaknesses(self) -> list[str]:
        """What keeps it from being good. Many shared articles make up for the encoder."""
        found = {
            "few shared articles": self.shared is not None and self.shared < FEW_ARTICLES,
            self._encoder_weakness: self._trust < KNOWN and (self.shared or 0) < MANY_ARTICLES,
            "many titles have no match": self.coverage < HIGH_COVERAGE,
        }
        return [weakness for weakness, is_found in found.items() if is_found]

    @property
    def grade(self) -> str:
        if self.shared is None:
            return "Not graded"
        needed = FEW_ARTICLES if self._trust < PARTLY_KNOWN else VERY_FEW_ARTICLES
        if self.coverage < LOW_COVERAGE or (self._trust < KNOWN and self.shared < needed):
            return "Weak"
        return "Fair" if self.weaknesses else "Good"

    @property
    def _trust(self) -> float:
        return self.encoder.trust if self.encoder else 0

    @property
    def _encoder_weakness(self) -> str:
        if self.encoder is None:
            return "no encoder was tested"
        return f"the encoder {'hardly' if self._trust < PARTLY_KNOWN else 'partly'} knows the pair"


def shared_articles(ws: Workspace, pair: Pair) -> int | None:
    if matches := ws.find("section_matches", name := pair_name(*sorted(pair))):
        return matches.manifest.counts.get("articles", {}).get("shared", 0)
    counts = ws.find("cooccurrence", name)
    return 0 if counts and not counts.manifest.rows else None


def trust_by_language(index: TitleIndex) -> dict[str, tuple[str, EncoderTrust] | None]:
    """The partner that the encoder does best with, since a pair needs it to know both languages."""
    best: dict[str, tuple[str, EncoderTrust] | None] = {}
    for lang, partner in sorted(pair for pair in index.tables if pair[0] != pair[1]):
        tested, earlier = index.encoder_trust((lang, partner)), best.setdefault(lang, None)
        if tested and not (earlier and _at_least(earlier[1]) >= _at_least(tested)):
            best[lang] = partner, tested
    return best if index.ws.tables("encoder_trust") else {}


def _at_least(tested: EncoderTrust) -> float:
    """The low end of a rough 95% interval."""
    return tested.trust - 1 / sqrt(tested.probes)
