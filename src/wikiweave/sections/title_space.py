"""One vector space for the titles of all languages."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from wikiweave.sections.results import aligned_pairs, within_top
from wikiweave.sections.settings import ALIGN_COMMAND, Settings
from wikiweave.sections.stages.stored import StoredWikis
from wikiweave.vectors.arrays import Vectors, unit_length
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.pairs import languages_of

COUNTERPARTS = 3


def shared_vectors(ws: Workspace) -> Iterator[tuple[str, list[str], Vectors]]:
    """Each language's titles, with unit vectors.

    A title's own vector, less its language's mean, is drawn towards those of its counterparts.
    """
    tables = aligned_pairs(ws)
    ws.require_current(tables.values(), ALIGN_COMMAND)
    wikis = StoredWikis.for_ranking(ws, Settings.of(ws), list(tables)).load()
    for lang in languages_of(tables):
        lexicon = wikis.lexicon(lang)
        total = lexicon.centred.copy()
        for (source, target), table in tables.items():
            if source == lang and len(lexicon) and len(other := wikis.lexicon(target)):
                rows = table.read(where=within_top(COUNTERPARTS))
                s = pc.index_in(rows["source_key"], pa.array(lexicon.keys))
                t = pc.index_in(rows["target_title"], pa.array(other.titles))
                # Labels may name titles that have no vector.
                is_known = pc.and_(s.is_valid(), t.is_valid())
                weights, *places = (
                    c.filter(is_known).to_numpy() for c in (rows["probability"], s, t)
                )
                shape = len(lexicon), len(other)
                total += sparse.csr_array((weights, tuple(places)), shape=shape) @ other.centred
        yield lang, lexicon.titles, unit_length(total)
