"""HIPE-2022's documents, and its F1 for entity linking."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from wikiweave.errors import InputError
from wikiweave.tasks.examples import Document, LanguageSplit, Span
from wikiweave.tasks.formats.lines import (
    Line,
    blocks,
    cells_of,
    check_count,
    malformed,
    numbered,
    text_of,
)
from wikiweave.tasks.formats.scoring import Answers, Scoring, Tally, f1

HEADER = (
    "TOKEN NE-COARSE-LIT NE-COARSE-METO NE-FINE-LIT NE-FINE-METO NE-FINE-COMP NE-NESTED "
    "NEL-LIT NEL-METO MISC"
)
NO_LINK, NIL = "_", "NIL"


def read_hipe(paths: Sequence[Path], part: LanguageSplit | None = None) -> list[Document]:
    (path,) = paths
    return [document for _, document in _documents(path)]


def _documents(path: Path) -> Iterator[tuple[int, Document]]:
    """Each with the number of its first line."""
    (_, heading), *body = numbered(text_of(path))
    if heading.split("\t") != HEADER.split():
        raise malformed(path, 1, "is not HIPE's tab-separated header")
    for index, block in enumerate(blocks(body)):
        rows = [cells_of(path, line, 10) for line in block if not _is_comment(line)]
        words, tags, links, notes = ([row[at] for row in rows] for at in (0, 1, 7, 9))
        header = [line[1] for line in block if _is_comment(line)]
        gold = [NO_LINK if link in ("", "-", "O") else link for link in links]
        yield block[0][0], Document(str(index), header, words, notes, _mentions(tags), gold)


def _is_comment(line: Line) -> bool:
    return line[1].startswith("#") and "\t" not in line[1]


def _mentions(tags: Sequence[str]) -> list[Span]:
    spans: list[Span] = []
    for place, tag in enumerate(tags):
        if tag.startswith("I-") and spans and spans[-1][1] == place:
            spans[-1] = spans[-1][0], place + 1
        elif tag.startswith(("B-", "I-")):
            spans.append((place, place + 1))
    return spans


def linked_runs(links: Sequence[str]) -> list[tuple[str, range]]:
    """A run of equal links is one mention."""
    runs, start = [], 0
    for link, run in groupby(links):
        places = range(start, start := start + len(list(run)))
        runs += [] if link == NO_LINK else [(link, places)]
    return runs


def _tally(gold: Answers, predicted: Answers, lang: str) -> Tally:
    """Any overlap counts, once for each mention. NIL is a link like any other."""
    tally: Tally = {}
    for key, links in gold.items():
        guessed, expected = linked_runs(predicted[key]), linked_runs(links)
        unused, right = {at: places for _, places in guessed for at in places}, 0
        for link, places in expected:
            same = (unused[at] for at in places if at in unused and predicted[key][at] == link)
            if match := next(same, None):
                right += 1
                for at in match:
                    del unused[at]
        tally[key] = [right, len(guessed), len(expected)]
    return tally


def _read(path: Path, gold: Answers) -> Answers:
    documents = list(_documents(path))
    for (line, document), links in zip(documents, gold.values(), strict=False):
        if len(document.gold) != len(links):
            raise InputError(
                f"{path}, line {line}: this document has {len(document.gold):,} tokens, and the "
                f"gold one {len(links):,}. Keep the gold file's tokens."
            )
    check_count(path, [line for line, _ in documents], len(gold), "documents")
    return {document.id: document.gold for _, document in documents}


def _write(predicted: Answers, documents: Sequence[Document]) -> str:
    lines = ["\t".join(HEADER.split())]
    for document in documents:
        rows = zip(document.words, predicted[document.id], document.notes, strict=True)
        lines += document.header
        lines += ("\t".join([word, *"______", link, "_", note]) for word, link, note in rows)
        lines.append("")
    return "\n".join(lines)


HIPE_LINKS = Scoring(read=_read, write=_write, suffix=".tsv", tally=_tally, figures=f1, main="f1")
