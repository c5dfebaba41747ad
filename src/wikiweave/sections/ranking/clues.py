"""What two wikis' articles and concepts say of their titles, seen from the source wiki."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from wikiweave.sections.evidence.dictionaries import empty_dictionary
from wikiweave.sections.ranking.cooccurrence import Cooccurrence
from wikiweave.sections.ranking.lexicon import Lexicon
from wikiweave.vectors.groups import Floats, decoded_pairs, pair_codes

NO_NAMES = pa.schema({"source": pa.string(), "target": pa.string(), "weight": pa.float32()})
UNTESTED_TRUST = 0.7


@dataclass(frozen=True)
class PairClues:
    matches: Cooccurrence = field(default_factory=Cooccurrence.unknown)
    """Counts of matched sections, in place of articles."""
    names: pa.Table = field(default_factory=NO_NAMES.empty_table)
    """The keys of two names of one concept, and how surely both mean it."""
    dictionary: sparse.csr_array = field(default_factory=empty_dictionary)
    trust: float = np.nan
    """In the encoder, from 0 to 1."""

    @property
    def assumed_trust(self) -> float:
        return UNTESTED_TRUST if np.isnan(self.trust) else self.trust

    def reversed(self) -> "PairClues":
        """As seen from the target wiki."""
        return PairClues(
            self.matches.reversed(),
            self.names.select(["target", "source", "weight"]).rename_columns(NO_NAMES.names),
            sparse.csr_array(self.dictionary.T),
            self.trust,
        )

    def same_concept(self, source: Lexicon, target: Lexicon) -> sparse.csr_array:
        """For each pair of titles, how surely both name one concept."""
        s, t = self._rows("source", source), self._rows("target", target)
        is_pair = (s >= 0) & (t >= 0)
        codes, pair = np.unique(pair_codes(s[is_pair], t[is_pair]), return_inverse=True)
        weights = np.zeros(len(codes), np.float32)
        np.maximum.at(weights, pair, np.asarray(self.names["weight"])[is_pair])
        return sparse.csr_array((weights, decoded_pairs(codes)), (len(source), len(target)))

    def names_a_concept(self, side: str, lexicon: Lexicon) -> Floats:
        """For each title of one side, how surely it names a concept that both wikis have."""
        weights = np.zeros(len(lexicon) + 1, np.float32)
        np.maximum.at(weights, self._rows(side, lexicon), np.asarray(self.names["weight"]))
        return weights[:-1]

    def _rows(self, side: str, lexicon: Lexicon) -> np.typing.NDArray[np.int64]:
        rows = pc.index_in(self.names[side], pa.array(lexicon.keys, pa.string()))
        return np.asarray(rows.fill_null(-1), np.int64)
