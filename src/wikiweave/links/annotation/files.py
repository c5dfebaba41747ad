"""Annotating a file, a line at a time, into JSON lines that can be resumed."""

import json
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any

from wikiweave.corpus.files import one_file
from wikiweave.errors import InputError
from wikiweave.links.annotation.annotator import LinkAnnotator
from wikiweave.links.mentions.finder import MAX_CHARACTERS
from wikiweave.progress import log, progress
from wikiweave.storage import fingerprint, read_versioned, write_versioned
from wikiweave.tabular import decoded_lines

ANNOTATION_FORMAT = 1
STANDARD_INPUT = "-"
# JSON may spend twelve characters on one, and has other fields.
MAX_LINE_CHARACTERS = 16 * MAX_CHARACTERS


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
    source = None if file == STANDARD_INPUT else one_file(file)
    trained = annotator.finder.run
    job = fingerprint(
        [
            trained.inputs,
            trained.losses,
            annotator.finder.wiki(lang).lang,
            min_probability,
            source and source.stamp,
        ]
    )
    done = _finished_lines(out, job, can_resume=source is not None)
    lines = annotated_lines(annotator, file, lang, min_probability, done)
    with out.open("a", encoding="utf-8", newline="\n", buffering=1) as written:
        for line in lines:
            written.write(f"{line}\n")
            done += 1
    return done


def annotated_lines(
    annotator: LinkAnnotator,
    file: str | Path,
    lang: str,
    min_probability: float | None,
    skip: int = 0,
) -> Iterator[str]:
    waiting = deque[dict[str, Any]]()

    def texts() -> Iterator[str]:
        for record in islice(_records(file), skip, None):
            waiting.append({"id": record["id"]} if "id" in record else {})
            yield record["text"]

    found = annotator.annotate(texts(), lang, min_probability=min_probability)
    total = 0 if file == STANDARD_INPUT or not Path(file).is_file() else _count_lines(file) - skip
    with progress("Annotating", total) as advance:
        for links in found:
            yield json.dumps(
                {**waiting.popleft(), "links": list(map(vars, links))}, ensure_ascii=False
            )
            advance(1)


def _opened(file: str | Path) -> Any:
    return nullcontext(sys.stdin.buffer) if file == STANDARD_INPUT else one_file(file).open()


def _count_lines(file: str | Path) -> int:
    with _opened(file) as stream:
        return sum(block.count(b"\n") for block in _blocks(stream))


def _blocks(stream: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(stream.read, 1 << 20), b"")


def _records(file: str | Path) -> Iterator[dict[str, Any]]:
    """The first line that is not empty says whether the file is JSON lines."""
    is_json = None
    with _opened(file) as stream:
        for number, line in enumerate(decoded_lines(stream, str(file), MAX_LINE_CHARACTERS), 1):
            if is_json is None and line.strip():
                is_json = line.lstrip().startswith(('{"', '{ "', '[{"'))
            where = f"{file}, line {number}"
            record = _from_json(line, where) if is_json and line.strip() else {"text": line}
            if len(record["text"]) > MAX_CHARACTERS:
                raise InputError(f"{where}: has over {MAX_CHARACTERS:,} characters. Divide it.")
            yield record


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


def _finished_lines(out: Path, job: str, can_resume: bool) -> int:
    """Return how many whole lines an earlier call wrote, and remove a last one that is cut."""
    note = out.with_name(f"{out.name}.job")
    if not out.exists() or not out.stat().st_size:
        write_versioned(note, ANNOTATION_FORMAT, {"job": job})
        return 0
    if not (
        can_resume and note.is_file() and read_versioned(note, ANNOTATION_FORMAT)["job"] == job
    ):
        raise InputError(
            f"{out}: exists, and is not from this input, model and options. "
            "Delete it, or choose another --out."
        )
    lines = size = 0
    with out.open("rb+") as written:
        for line in (line for line in written if line.endswith(b"\n")):
            lines, size = lines + 1, size + len(line)
        written.truncate(size)
    log.info("Resuming after line %s", f"{lines:,}")
    return lines
