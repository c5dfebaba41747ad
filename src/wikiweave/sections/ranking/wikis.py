"""The titles of several wikis and what links them, loaded when asked for."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from scipy import sparse

from wikiweave.sections.ranking.clues import PairClues
from wikiweave.sections.ranking.cooccurrence import Cooccurrence
from wikiweave.sections.ranking.lexicon import Lexicon
from wikiweave.sections.ranking.nearest import Nearest, Profiles, find_nearest
from wikiweave.vectors.encoders import Encoder
from wikiweave.workspace.pairs import Pair

PIVOTS = 4


@dataclass(frozen=True, kw_only=True)
class Wikis:
    sizes: Mapping[str, int]
    """How many titles each language has."""
    hubs: Sequence[str]
    """The languages that may serve as pivots, best first."""
    lexicon: Callable[[str], Lexicon]
    cooccurrence: Callable[[str, str], Cooccurrence]
    nearest: Callable[[str, str], Nearest]
    affinity: Callable[[str, str], sparse.csr_array]
    """Of the nearest titles, as a matrix."""
    outlines: Callable[[str], sparse.csr_array | None]
    """A row per title and a column per article, if there is a corpus."""
    clues: Callable[[str, str], PairClues]
    profiles: Callable[[str], Profiles] = lambda lang: {}

    def find_nearest(self, source: str, target: str) -> Iterator[Nearest]:
        """What `nearest` holds, computed now."""
        counts, clues = self.cooccurrence(source, target), self.clues(source, target)
        profiles = self.profiles(source), self.profiles(target)
        return find_nearest(self.lexicon(source), self.lexicon(target), counts, clues, profiles)

    def with_unseen(self, lang: str, titles: Sequence[str], encoder: Encoder) -> "Wikis":
        """A copy with more source titles at the end of one lexicon."""
        extended = self.lexicon(lang).with_unseen(titles, encoder)
        sizes = {**self.sizes, lang: len(extended)}
        added = np.arange(self.sizes[lang], len(extended))

        @cache
        def nearest(source: str, target: str) -> Nearest:
            if source != lang:
                return self.nearest(source, target)
            counts, clues = Cooccurrence.unknown(), self.clues(source, target)
            found = find_nearest(extended, self.lexicon(target), counts, clues, sources=added)
            return Nearest.joined([self.nearest(source, target), *found])

        def affinity(source: str, target: str) -> sparse.csr_array:
            if lang not in (source, target):
                return self.affinity(source, target)
            return nearest(source, target).affinity(sizes[source], sizes[target])

        def outlines(code: str) -> sparse.csr_array | None:
            known = self.outlines(code)
            if known is None or code != lang:
                return known
            return sparse.vstack([known, sparse.csr_array((len(added), known.shape[1]))], "csr")

        return replace(
            self,
            sizes=sizes,
            lexicon=lambda code: extended if code == lang else self.lexicon(code),
            nearest=nearest,
            affinity=affinity,
            outlines=outlines,
        )


def listed_wikis(
    lexicons: Mapping[str, Lexicon],
    counts: Mapping[Pair, Cooccurrence] | None = None,
    clues: Callable[[str, str], PairClues] = lambda source, target: PairClues(),
) -> Wikis:
    """Wikis without a corpus, whose first pass is made when it is needed."""
    wikis: Wikis = Wikis(
        sizes={lang: len(lexicon) for lang, lexicon in lexicons.items()},
        hubs=sorted(lexicons, key=lambda lang: -len(lexicons[lang])),
        lexicon=lexicons.__getitem__,
        cooccurrence=lambda *pair: (counts or {}).get(pair, Cooccurrence.unknown()),
        nearest=cache(lambda *pair: Nearest.joined(wikis.find_nearest(*pair))),
        affinity=cache(lambda a, b: wikis.nearest(a, b).affinity(wikis.sizes[a], wikis.sizes[b])),
        outlines=lambda lang: None,
        clues=clues,
    )
    return wikis


def pivots_of(hubs: Sequence[str], source: str, target: str) -> list[str]:
    return [hub for hub in hubs if hub not in (source, target)][:PIVOTS]
