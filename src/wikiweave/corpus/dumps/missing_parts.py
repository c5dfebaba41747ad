"""Which parts of a split dump are not among the inputs."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from wikiweave.corpus.files import InputFile, natural_order, one_file
from wikiweave.errors import InputError, first_few
from wikiweave.progress import log

CHECKSUMS_NAME = re.compile(r"SHA256SUMS|.*-(?:sha1|md5)sums\.txt")
MAX_CHECKSUMS_BYTES = 16 << 20
# A name gives its first and last page that exist, so deleted pages leave small gaps.
MAX_NATURAL_SHARE = 0.25
MAX_NATURAL_GAP = 10_000
MAX_NATURAL_FIRST_PAGE = 20
PARTS_NAMED = 30

_PART = re.compile(
    r"(?P<job>.*?)(?:(?P<number>\d{1,4})\.xml(?:-p(\d{1,12})p(\d{1,12}))?"
    r"|p(\d{1,12})p(\d{1,12})\.xml)",
    re.IGNORECASE,
)
_PACKING = re.compile(r"\.(?:bz2|gz|xz)$")
_LISTED = re.compile(r"^[0-9a-fA-F]{32,64} +\*?(?:\S*/)?(\S+)\s*$", re.MULTILINE)


def warn_of_missing_parts(files: Sequence[InputFile]) -> None:
    """Warn of what one run's parts lack. Only its checksums can tell of a missing last part."""
    parts = [part for file in files if (part := _part(file.name))]
    if not parts:
        return
    name = files[0].name
    if listed := _listed_parts(files[0], parts[0]["job"]):
        if missing := sorted(listed - {part[0] for part in parts}, key=natural_order):
            what = f"{len(missing)} of the {len(listed)} parts that its checksums list"
            log.warning("%s: its run lacks %s: %s", name, what, first_few(missing, 5))
        return
    numbers = {int(part["number"]) for part in parts if part["number"]}
    if len(numbers) > 1 and (absent := sorted(set(range(1, max(numbers))) - numbers)):
        shown = ", ".join(map(str, absent[:PARTS_NAMED]))
        log.warning("%s: its run lacks these parts: %s", name, shown)
    elif gaps := [f"p{first}p{last}" for first, last in _gaps(parts)]:
        shown = first_few(gaps, PARTS_NAMED)
        log.warning("%s: its run seems to lack the parts with these page ids: %s", name, shown)


def _part(name: str) -> re.Match[str] | None:
    return _PART.fullmatch(_PACKING.sub("", name))


def _listed_parts(file: InputFile, job: str) -> set[str]:
    """Return the parts of this job that a file of checksums beside it lists."""
    run, is_classic, _ = job.partition("-pages-")
    names = [f"{run}-sha1sums.txt", f"{run}-md5sums.txt"] if is_classic else ["SHA256SUMS"]
    before, _, after = file.location.rpartition(file.name)
    for name in names:
        try:
            with one_file(before + name + after).open() as stream:
                text = stream.read(MAX_CHECKSUMS_BYTES).decode(errors="replace")
        except (InputError, OSError):
            continue
        parts = filter(None, map(_part, _LISTED.findall(text)))
        if listed := {part[0] for part in parts if part["job"] == job}:
            return listed
    return set()


def _gaps(parts: Sequence[re.Match[str]]) -> Iterator[tuple[int, int]]:
    ids = ([int(id_) for id_ in part.groups()[2:] if id_] for part in parts)
    ranges = [range(pair[0], pair[1] + 1) for pair in sorted(filter(None, ids))]
    if not ranges:
        return
    # A small wiki is one part, and may have deleted its first few thousand pages.
    first = ranges[0]
    earliest = MAX_NATURAL_FIRST_PAGE if len(ranges) > 1 else MAX_NATURAL_GAP
    if first.start > earliest and _is_large(first.start - 1, len(first)):
        yield 1, first.start - 1
    for before, after in pairwise(ranges):
        if _is_large(after.start - before.stop, min(len(before), len(after))):
            yield before.stop, after.start - 1


def _is_large(gap: int, neighbour: int) -> bool:
    return gap > min(MAX_NATURAL_SHARE * neighbour, MAX_NATURAL_GAP)
