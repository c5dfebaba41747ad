"""Finding the input files, and recognising the kind of each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from wikiweave.corpus.concepts.sources import (
    COLUMNS_READ,
    CONCEPT_TABLE,
    CREATE_TABLE,
    WIKIDATA,
    Source,
    sql_source,
)
from wikiweave.corpus.dumps.editions import newest_edition
from wikiweave.corpus.dumps.header import Dump, read_html_header, read_xml_header
from wikiweave.corpus.dumps.missing_parts import CHECKSUMS_NAME
from wikiweave.corpus.excerpts import DUMP_ENDING, RECORD_ENDING, ExcerptRecord
from wikiweave.corpus.files import InputFile, list_files, one_file
from wikiweave.corpus.sites.site import unknown_wiki
from wikiweave.corpus.sites.siteinfo import Siteinfo, read_siteinfo
from wikiweave.corpus.wikitext.template_rules import read_template_rules
from wikiweave.errors import InputError, first_few
from wikiweave.languages import database_name, is_wiki_code, wiki_code
from wikiweave.progress import log

Locations = str | Path | Sequence[str | Path]

_NAME = re.compile(r"\.(xml|[ct]sv|sql|json|ndjson|jsonl|tar|tgz)(-p\d+p\d+)?(\.bz2|\.gz|\.xz)?$")
_INDEX_NAME = re.compile(r"-index\d*\.txt")
_TABLE_HEADER = re.compile(r"^(?=.*\bconcept\b)(?=.*\blang(uage)?\b)(?=.*\btitle\b)", re.I | re.M)
_JSON_START = re.compile(r"\s*(\[\s*)?\{")
_ENTITY = re.compile(r'"type": ?"(item|property)"|"sitelinks"')
_ENTERPRISE = re.compile(r'"(article_body|is_part_of|date_modified)"')
_NO_DUMP = "is not a Wikipedia dump"
_REMEDY = (
    "Give a pages-articles dump and, for concepts, its page_props table or a table with the "
    "columns concept, lang and title."
)


@dataclass
class Inputs:
    dumps: list[Dump] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    siteinfos: list[Siteinfo] = field(default_factory=list)
    excerpts: list[ExcerptRecord] = field(default_factory=list)

    def dumps_by_language(self) -> dict[str, list[Dump]]:
        grouped: dict[str, list[Dump]] = {}
        for dump in self.dumps:
            grouped.setdefault(dump.site.lang, []).append(dump)
        return dict(sorted(grouped.items()))


def find_inputs(
    locations: Locations,
    lang: str | None = None,
    templates: str | Path | None = None,
    siteinfo: str | Path | None = None,
) -> Inputs:
    """Return the inputs by kind. `lang` is for files whose header and name give no language."""
    named = [locations] if isinstance(locations, str | Path) else locations
    if not named:
        raise InputError("No input was given. Name dumps, or a folder of them.")
    # A dump may be of a wiki that is newer than the bundled facts.
    if lang and not is_wiki_code(wiki_code(lang)):
        raise unknown_wiki(lang)
    lang = lang and wiki_code(lang)
    rules = read_template_rules(templates) if templates else {}
    inputs = Inputs()
    seen: set[str] = set()
    for location in map(str, named):
        _add_location(inputs, location, lang, seen)
    if not (inputs.dumps or inputs.sources or inputs.siteinfos):
        what = "the record" if str(named[0]).endswith(RECORD_ENDING) else "an index"
        raise InputError(f"{named[0]}: is only {what} of a dump. Give the dump itself.")
    if siteinfo:
        inputs.siteinfos.append(read_siteinfo(one_file(siteinfo), lang))
    _check_names(inputs)
    _drop_copies(inputs)
    inputs.dumps = [replace(dump, templates=rules) for dump in inputs.dumps]
    _apply_siteinfos(inputs)
    inputs.excerpts = [record for dump in inputs.dumps for record in _record_of(dump)]
    return inputs


def _add_location(inputs: Inputs, location: str, lang: str | None, seen: set[str]) -> None:
    files, is_folder = list_files(location)
    files = [file for file in files if not (is_folder and file.name.startswith("."))]
    # Checksums are read with their dump.
    files = [file for file in files if not (is_folder and CHECKSUMS_NAME.fullmatch(file.name))]
    unread = {}
    for file in files:
        if file.location not in seen and (cause := _add(inputs, file, lang, is_folder)):
            unread[file.name] = cause
        seen.add(file.location)
    if len(unread) == len(files):
        cause = "holds no dump or concept table" if is_folder else unread[files[0].name]
        raise InputError(f"{location}: {cause}. {_REMEDY}")
    _note(f"{location}: skipped, because not a dump or a concept table", list(unread))


def _add(inputs: Inputs, file: InputFile, lang: str | None, in_folder: bool) -> str | None:
    """Add the file to `inputs`, or return the reason why it is not an input."""
    # Archives are divided among the cores without their index. A record is read with its dump.
    if _INDEX_NAME.search(file.name) or file.name.endswith(RECORD_ENDING):
        return None
    named = _NAME.search(file.name.lower())
    if in_folder and not named:
        return _NO_DUMP
    ending, head = named[1] if named else "", file.head()
    if not head.text.strip():
        raise InputError(f"{file.location}: is empty. Download or export it again.")
    is_json = _JSON_START.match(head.text)
    if (is_json or file.is_tar) and _ENTERPRISE.search(head.text):
        inputs.dumps.append(read_html_header(file, head, lang))
    elif file.is_tar:
        return "is an archive, but not an Enterprise HTML dump. Unpack it"
    elif is_json and '"query"' in head.text:
        inputs.siteinfos.append(read_siteinfo(file, lang))
    elif is_json and _ENTITY.search(head.text):
        inputs.sources.append(Source(file, WIKIDATA, has_footer=is_json[1] is not None))
    elif is_json:
        is_status = '"jobs"' in head.text
        return "is a dump run's list of files, not one of them" if is_status else _NO_DUMP
    elif ending == "xml" or "<mediawiki" in head.text:
        inputs.dumps.append(read_xml_header(file, head, lang))
    elif table := CREATE_TABLE.search(head.text):
        if table[1] not in COLUMNS_READ:
            return f"holds the SQL table {table[1]}, and only {', '.join(COLUMNS_READ)} are read"
        inputs.sources.append(sql_source(file, head, lang))
    elif ending == "sql":
        return "has no CREATE TABLE statement to name its columns"
    elif _TABLE_HEADER.search(head.text) or (ending in ("csv", "tsv") and not in_folder):
        inputs.sources.append(Source(file, CONCEPT_TABLE))
    else:
        return _NO_DUMP
    return None


def _record_of(dump: Dump) -> list[ExcerptRecord]:
    path = Path(dump.file.location).with_suffix(".json")
    is_excerpt = dump.file.is_local and dump.file.name.endswith(DUMP_ENDING) and path.is_file()
    return [ExcerptRecord.read(path)] if is_excerpt else []


def _check_names(inputs: Inputs) -> None:
    """A private wiki named `nbwiki` would be taken for Wikimedia's `nowiki`."""
    for lang, dumps in inputs.dumps_by_language().items():
        named = {dump.database: dump.file.location for dump in dumps if dump.database}
        renamed = sorted(named.keys() - {database_name(lang), lang.replace("-", "_") + "wiki"})
        if renamed and len(named) > 1:
            raise InputError(
                f"{named[renamed[0]]}: {' and '.join(sorted(named))} both mean the wiki {lang}. "
                "If they are different wikis, give this one another code in its <dbname>."
            )
        for name in renamed:
            log.warning("%s: %s is read as the wiki %s.", named[name], name, lang)


def _best_copy(dumps: Sequence[Dump]) -> list[Dump]:
    """A whole wiki is better than any excerpt of it."""
    whole = [dump for dump in dumps if not dump.file.name.endswith(DUMP_ENDING)]
    return newest_edition(whole) or [max(dumps, key=lambda dump: dump.file.name)]


def _drop_copies(inputs: Inputs) -> None:
    dumps = [dump for group in inputs.dumps_by_language().values() for dump in _best_copy(group)]
    # A name holds its run's date, so the last is the newest.
    by_name = sorted(inputs.sources, key=lambda source: source.file.name)
    sources = {(s.kind, s.lang or s.file.location): s for s in by_name}.values()
    given = [dump.file for dump in inputs.dumps] + [source.file for source in inputs.sources]
    kept = {dump.file for dump in dumps} | {source.file for source in sources}
    _note("Skipped, because older or a second copy", [f.name for f in given if f not in kept])
    inputs.dumps, inputs.sources = dumps, list(sources)


def _apply_siteinfos(inputs: Inputs) -> None:
    by_lang = {siteinfo.lang: siteinfo for siteinfo in inputs.siteinfos}
    for index, dump in enumerate(inputs.dumps):
        if found := by_lang.get(dump.site.lang):
            site = found.applied_to(dump.site)
            inputs.dumps[index] = replace(dump, site=site, siteinfo=found.file)
    unused = [s.file.name for lang, s in by_lang.items() if lang not in inputs.dumps_by_language()]
    if not (inputs.dumps or inputs.sources):
        raise InputError(
            f"{inputs.siteinfos[0].file.location}: is a wiki's siteinfo, which tells how to read "
            "its dump. Name the dump with it."
        )
    _note("Skipped, because this siteinfo came without its wiki's dump", unused)


def _note(what: str, names: Sequence[str]) -> None:
    if names:
        log.warning("%s: %s", what, first_few(names, 5))
