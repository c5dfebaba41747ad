"""Dividing text into sentences, in any script."""

import re

from icu4py.breakers import SentenceBreaker

# An initial, an ordinal or a short title, as in `J. Orn`, `3. Mai` and `St. Vey`.
_ABBREVIATION = re.compile(r"(?<!\w)(?:\w|\d\d|[A-Z][a-z])\. \Z")
# Chinese runs several sentences together with commas.
_RUN_ON = re.compile(r".{24,}?[，；](?=.{20})|.+", re.DOTALL)


def sentences_of(text: str) -> list[str]:
    """Return the sentences as they stand in the text. A line ends one."""
    pieces: list[list[str]] = []
    for piece in SentenceBreaker(text, "und"):
        if not pieces or not _ABBREVIATION.search(pieces[-1][-1][-5:]):
            pieces.append([])
        pieces[-1].append(piece)
    clauses = (clause for parts in pieces for clause in _RUN_ON.findall("".join(parts)))
    return list(filter(None, map(str.strip, clauses)))
