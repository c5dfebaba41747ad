"""Lists of titles without a corpus, such as the section paper's published lexicon."""

from pathlib import Path

from wikiweave.corpus.files import one_file
from wikiweave.errors import InputError
from wikiweave.languages import title_key, wiki_code
from wikiweave.sections.lexicon import Lexicon
from wikiweave.tabular import read_rows
from wikiweave.vectors.encoders import Encoder

COLUMNS = ("lang", "title", "frequency_band")
MAX_BAND = 40


def read_lexicons(path: str | Path, encoder: Encoder) -> dict[str, Lexicon]:
    """`frequency_band` is the whole part of log2 of a title's count."""
    entries: dict[str, dict[str, tuple[int, str]]] = {}
    with one_file(path).open() as stream:
        for line, (lang, title, band) in read_rows(stream, str(path), COLUMNS):
            if not (
                lang and title and band.isdecimal() and len(band) < 3 and int(band) <= MAX_BAND
            ):
                raise InputError(
                    f"{path}, line {line}: needs a language, a title and a whole frequency band "
                    f"from 0 to {MAX_BAND}. Mend or remove the row."
                )
            known = entries.setdefault(wiki_code(lang), {})
            entry = int(band), title
            known[title_key(title)] = max(entry, known.get(title_key(title), entry))
    encoder.prepare([title for known in entries.values() for _, title in known.values()])
    return {
        lang: Lexicon.from_counts(
            [title for _, title in known.values()], [2.0**b for b, _ in known.values()], encoder
        )
        for lang, known in entries.items()
    }
