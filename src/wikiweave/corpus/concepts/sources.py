"""Inputs other than pages: those that give each title's concept, or list the titles."""

import re
from dataclasses import dataclass

from wikiweave.corpus.files import FileHead, InputFile
from wikiweave.errors import InputError

CONCEPT_TABLE = "concept table"
WIKIDATA = "Wikidata"
SITELINKS_SQL = "wb_items_per_site"
COLUMNS_READ = {
    "page": ("page_id", "page_namespace", "page_title", "page_is_redirect"),
    "redirect": ("rd_from", "rd_namespace", "rd_title", "rd_interwiki"),
    "page_props": ("pp_page", "pp_propname", "pp_value"),
    "langlinks": ("ll_from", "ll_lang", "ll_title"),
    SITELINKS_SQL: ("ips_item_id", "ips_site_id", "ips_site_page"),
}
_ADDED_LATER = {"rd_interwiki"}
CREATE_TABLE = re.compile(r"^CREATE TABLE (?:IF NOT EXISTS )?[`\"]?(\w+)[`\"]? ?\(", re.MULTILINE)
_COLUMN = re.compile(r"(?:^|,)\s*(?:`(\w+)`|([a-z]\w*_\w+)) +[A-Za-z]")


@dataclass(frozen=True)
class Source:
    file: InputFile
    kind: str
    """One of the constants above, or an SQL table's name."""
    lang: str | None = None
    """None if it spans many wikis."""
    columns: tuple[str, ...] = ()
    has_footer: bool = False
    """Whether a whole file would end in a closing line."""


def sql_source(file: InputFile, head: FileHead, lang: str | None) -> Source:
    """Describe an SQL dump in which `CREATE_TABLE` has found one of `COLUMNS_READ`'s tables."""
    _, table, rest = CREATE_TABLE.split(head.text, maxsplit=1)
    columns = tuple(a or b for a, b in _COLUMN.findall(rest.partition(";")[0]))
    if missing := sorted(set(COLUMNS_READ[table]) - _ADDED_LATER - set(columns)):
        raise InputError(
            f"{file.location}: its {table} table has no column {', '.join(missing)}. "
            "Use an unaltered dump."
        )
    database = re.search(r"^-- Host:.*Database: (\w+)", head.text, re.MULTILINE)
    wiki = None if table == SITELINKS_SQL else file.language(database[1] if database else "", lang)
    has_footer = bool(re.search(r"^-- (MySQL|MariaDB) dump", head.text, re.MULTILINE))
    return Source(file, table, wiki, columns, has_footer)
