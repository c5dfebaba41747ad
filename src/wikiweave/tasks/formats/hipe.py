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
    """Yield the number of each document's first line, and the document."""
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
    for position, tag in enumerate(tags):
        if tag.startswith("I-") and spans and spans[-1][1] == position:
            spans[-1] = spans[-1][0], position + 1
        elif tag.startswith(("B-", "I-")):
            spans.append((position, position + 1))
    return spans


def linked_mentions(links: Sequence[str]) -> list[tuple[str, range]]:
    """Return each mention's link and words.

    Consecutive words with the same link are one mention.
    """
    mentions, start = [], 0
    for link, run in groupby(links):
        positions = range(start, start := start + len(list(run)))
        mentions += [] if link == NO_LINK else [(link, positions)]
    return mentions


def _tally(gold: Answers, predicted: Answers, lang: str) -> Tally:
    """Count the right, predicted and gold mentions.

    Any overlap is a match, and NIL is a link too.
    """
    tally: Tally = {}
    for key, links in gold.items():
        guessed, expected = linked_mentions(predicted[key]), linked_mentions(links)
        unused, right = {at: positions for _, positions in guessed for at in positions}, 0
        for link, positions in expected:
            same = (unused[at] for at in positions if at in unused and predicted[key][at] == link)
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
