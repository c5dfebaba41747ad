"""One vector space for the titles of all languages."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from scipy import sparse

from wikiweave.progress import progress
from wikiweave.sections.alignment.stored import StoredWikis
from wikiweave.sections.settings import align_command
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.storage import replacing
from wikiweave.tabular import write_tsv
from wikiweave.vectors.arrays import Vectors, unit_length
from wikiweave.workspace.pairs import languages_of

COUNTERPARTS = 3
SCHEMA = pa.schema({"lang": pa.string(), "title": pa.string(), "vector": pa.list_(pa.float32())})


def write_vectors(index: TitleIndex, out: Path) -> int:
    """Returns the number of rows."""
    if out.suffix.lower() != ".parquet":
        return write_tsv(out, SCHEMA.names, _text_rows(index), titles=[1])
    written = 0
    with replacing(out) as scratch, pq.ParquetWriter(scratch, SCHEMA) as writer:
        for lang, titles, vectors in _shared_vectors(index):
            writer.write_table(
                pa.table([[lang] * len(titles), titles, list(vectors)], schema=SCHEMA)
            )
            written += len(titles)
    return written


def _text_rows(index: TitleIndex) -> Iterator[Sequence[str]]:
    for lang, titles, vectors in _shared_vectors(index):
        with progress(f"Exporting {lang}", len(titles)) as advance:
            for title, vector in zip(titles, vectors, strict=True):
                yield lang, title, " ".join(map("{:.4f}".format, vector.tolist()))
                advance(1)


def _shared_vectors(index: TitleIndex) -> Iterator[tuple[str, list[str], Vectors]]:
    """Each language's titles, with unit vectors.

    A title's own vector, less its language's mean, is drawn towards those of its counterparts.
    """
    pairs = index.aligned_pairs()
    index.ws.require_current([index.tables[pair] for pair in pairs], align_command(index.ws))
    wikis = StoredWikis.of_titles(index.ws, languages_of(pairs)).load()
    for lang in languages_of(pairs):
        lexicon = wikis.lexicon(lang)
        total = lexicon.centred.copy()
        for source, target in pairs:
            if source == lang and len(lexicon) and len(other := wikis.lexicon(target)):
                rows = index.table((source, target), COUNTERPARTS)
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
