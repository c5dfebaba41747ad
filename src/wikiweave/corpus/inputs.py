"""Telling the kinds of input apart."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from wikiweave.corpus.dumps.header import Dump, read_header
from wikiweave.corpus.files import InputFile, list_files
from wikiweave.errors import InputError
from wikiweave.progress import log

Locations = str | Path | Sequence[str | Path]

_DUMP_NAME = re.compile(r"\.xml(-p\d+p\d+)?(\.bz2|\.gz|\.xz)?$", re.IGNORECASE)
_TABLE_NAME = re.compile(r"\.[ct]sv(\.bz2|\.gz|\.xz)?$", re.IGNORECASE)
_TABLE_HEADER = re.compile(r"^(?=.*\bconcept\b)(?=.*\blang\b)(?=.*\btitle\b)", re.I | re.M)


@dataclass
class Inputs:
    dumps: list[Dump] = field(default_factory=list)
    concept_tables: list[InputFile] = field(default_factory=list)

    def dumps_by_language(self) -> dict[str, list[Dump]]:
        grouped: dict[str, list[Dump]] = {}
        for dump in self.dumps:
            grouped.setdefault(dump.site.lang, []).append(dump)
        return dict(sorted(grouped.items()))


def find_inputs(locations: Locations, lang: str | None = None) -> Inputs:
    """`lang` is for dumps whose header and name do not tell their language."""
    named = [locations] if isinstance(locations, str | Path) else locations
    if not named:
        raise InputError("No input was given. Name dumps, or a folder of them.")
    inputs = Inputs()
    seen: set[str] = set()
    for location in map(str, named):
        files, is_folder = list_files(location)
        unread = []
        for file in files:
            if file.location not in seen and not _add(inputs, file, lang, is_folder):
                unread.append(file.name)
            seen.add(file.location)
        if len(unread) == len(files):
            cause = "holds no dump or concept table" if is_folder else "is not a Wikipedia dump"
            raise InputError(
                f"{location}: {cause}. Give a pages-articles XML dump (plain, .bz2 or .gz), "
                "or a table with the columns concept, lang and title."
            )
        if unread:
            log.warning(
                "%s: passed over %d files that are no dump or concept table: %s",
                location,
                len(unread),
                ", ".join(unread[:5]) + (", …" if len(unread) > 5 else ""),
            )
    return inputs


def _add(inputs: Inputs, file: InputFile, lang: str | None, in_folder: bool) -> bool:
    named_as_dump, named_as_table = _DUMP_NAME.search(file.name), _TABLE_NAME.search(file.name)
    if in_folder and (file.name.startswith(".") or not (named_as_dump or named_as_table)):
        return False
    head = file.head()
    if not head.text.strip():
        raise InputError(f"{file.location}: is empty. Download or export it again.")
    if named_as_dump or "<mediawiki" in head.text:
        inputs.dumps.append(read_header(file, head, lang))
    elif _TABLE_HEADER.search(head.text) or (named_as_table and not in_folder):
        inputs.concept_tables.append(file)
    else:
        return False
    return True
