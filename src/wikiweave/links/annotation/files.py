"""Annotating a file, a line at a time, into JSON lines that can be resumed."""

import json
import re
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from wikiweave.corpus.files import one_file
from wikiweave.errors import InputError
from wikiweave.links.annotation.annotator import LinkAnnotator
from wikiweave.links.annotation.resuming import Note
from wikiweave.links.mentions.finder import MAX_CHARACTERS
from wikiweave.progress import progress
from wikiweave.storage import fingerprint
from wikiweave.tabular import decoded_lines

STANDARD_INPUT = "-"
# JSON may spend twelve characters on one, and has other fields.
MAX_LINE_CHARACTERS = 16 * MAX_CHARACTERS
_JSON_START = re.compile(r'\s*\[?\s*\{\s*"|\s*[\[{]\s*$')
Record = tuple[str, dict[str, Any]]
"""A text, and the fields that its answer repeats."""


def annotate_file(
    run: str | Path,
    file: str | Path,
    lang: str,
    workspace: str | Path,
    out: str | Path,
    *,
    min_probability: float | None = None,
) -> int:
    """Write a JSON line for each line of `file`, and return their number. The same call resumes."""
    annotator, out = LinkAnnotator(run, workspace), Path(out)
    if out.is_dir() or out.suffix.lower() in (".gz", ".bz2", ".xz", ".zst", ".zip"):
        raise InputError(f"{out}: is a folder or an archive's name. Name a file such as out.jsonl.")
    trained, code = annotator.finder.run, annotator.finder.wiki(lang).lang
    note = Note(fingerprint([trained.inputs, trained.losses, code, min_probability]))
    note.resume(out, None if file == STANDARD_INPUT else (text for text, _ in _records(file)))
    answers = annotated_lines(annotator, file, lang, min_probability, note.lines)
    with out.open("a", encoding="utf-8", newline="\n", buffering=1) as written:
        try:
            for text, line in answers:
                written.write(f"{line}\n")
                note.add(text)
                note.save_if_due(out)
        finally:
            note.save(out)
    return note.lines


def annotated_lines(
    annotator: LinkAnnotator,
    file: str | Path,
    lang: str,
    min_probability: float | None,
    skip: int = 0,
) -> Iterator[tuple[str, str]]:
    """Yield each text with its line of output."""
    waiting = deque[Record]()

    def texts() -> Iterator[str]:
        for record in islice(_records(file), skip, None):
            waiting.append(record)
            yield record[0]

    found = annotator.annotate(texts(), lang, min_probability=min_probability)
    total = 0 if file == STANDARD_INPUT or not Path(file).is_file() else _count_lines(file) - skip
    with progress("Annotating", total) as advance:
        for links in found:
            text, kept = waiting.popleft()
            yield text, json.dumps({**kept, "links": list(map(vars, links))}, ensure_ascii=False)
            advance(1)


def _opened(file: str | Path) -> Any:
    return nullcontext(sys.stdin.buffer) if file == STANDARD_INPUT else one_file(file).open()


def _count_lines(file: str | Path) -> int:
    with _opened(file) as stream:
        return sum(block.count(b"\n") for block in iter(partial(stream.read, 1 << 20), b""))


def _records(file: str | Path) -> Iterator[Record]:
    """The first line that is not empty says whether the file is JSON lines."""
    is_json = None
    with _opened(file) as stream:
        for number, line in enumerate(decoded_lines(stream, str(file), MAX_LINE_CHARACTERS), 1):
            if is_json is None and line.strip():
                is_json = bool(_JSON_START.match(line))
            where = f"{file}, line {number}"
            record = _from_json(line, where) if is_json and line.strip() else {"text": line}
            if len(record["text"]) > MAX_CHARACTERS:
                raise InputError(f"{where}: has over {MAX_CHARACTERS:,} characters. Divide it.")
            yield record["text"], {"id": record["id"]} if "id" in record else {}


def _from_json(line: str, where: str) -> dict[str, Any]:
    remedy = 'Give one object on each line, as in {"text": "…"}.'
    try:
        record = json.loads(line)
        # Half of a surrogate pair is valid JSON, but no text.
        json.dumps(record, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as error:
        raise InputError(f"{where}: is not JSON, or not valid Unicode. {remedy}") from error
    fields = (
        {name.lower(): value for name, value in record.items()} if isinstance(record, dict) else {}
    )
    if not isinstance(fields.get("text"), str):
        raise InputError(f"{where}: has no `text`. {remedy}")
    return fields
