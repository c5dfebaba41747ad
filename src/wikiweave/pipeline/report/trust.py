"""How far the answers for two wikis can be trusted. The grades are a rule of thumb."""

from dataclasses import dataclass
from math import sqrt

from wikiweave.sections.titles.answers import EncoderTrust
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.pairs import Pair, pair_name

FEW_ARTICLES, MANY_ARTICLES = 100, 1_000
KNOWN, PARTLY_KNOWN = 0.8, 0.2
LOW_COVERAGE, HIGH_COVERAGE = 0.2, 0.5


@dataclass(frozen=True)
class PairTrust:
    shared: int | None
    """The subjects whose articles have sections in both wikis. None if they were not counted."""
    encoder: EncoderTrust | None
    coverage: float
    """In the better direction. A small wiki has no title for most of a large one's sections."""

    @property
    def weaknesses(self) -> list[str]:
        found = {
            "no shared articles": self.shared == 0,
            "few shared articles": 0 < (self.shared or 0) < FEW_ARTICLES,
            "the encoder is of little or unknown help": self._lacks_the_encoder(PARTLY_KNOWN),
            "few titles have a match": self.coverage < LOW_COVERAGE,
        }
        return [weakness for weakness, is_found in found.items() if is_found]

    @property
    def grade(self) -> str:
        if len(self.weaknesses) > 1 or self.coverage < LOW_COVERAGE:
            return "Weak"
        is_good = self.coverage >= HIGH_COVERAGE and not self._lacks_the_encoder(KNOWN)
        return "Good" if is_good and not self.weaknesses else "Fair"

    def _lacks_the_encoder(self, least: float) -> bool:
        """Many shared articles make up for it."""
        is_known = self.encoder is not None and self.encoder.trust >= least
        return not is_known and (self.shared or 0) < MANY_ARTICLES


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
