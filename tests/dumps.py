"""Small dumps for tests."""

import bz2
import gzip
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr


def page(title, text, *, page_id=1, ns=0, redirect=None, model="wikitext"):
    tag = "" if redirect is None else f"<redirect title={quoteattr(redirect)} />"
    return (
        f"  <page>\n<title>{escape(title)}</title><ns>{ns}</ns><id>{page_id}</id>{tag}"
        f"<revision><id>99</id><model>{model}</model><text>{escape(text)}</text></revision>\n"
        "  </page>\n"
    )


def dump_xml(pages, lang="en"):
    """`pages` is XML from `page`, or wikitext by title."""
    if isinstance(pages, dict):
        pages = [page(*entry, page_id=n) for n, entry in enumerate(pages.items(), 1)]
    siteinfo = f"<siteinfo><dbname>{lang}wiki</dbname></siteinfo>" if lang else ""
    root = '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">'
    return f"{root}\n{siteinfo}\n{''.join(pages)}</mediawiki>\n"


def write(path: Path, text: str) -> Path:
    compress = {".bz2": bz2.compress, ".gz": gzip.compress}.get(path.suffix, bytes)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(compress(text.encode()))
    return path


def write_dump(folder: Path, pages, lang="en", ending=".xml") -> Path:
    return write(folder / f"{lang}wiki-pages-articles{ending}", dump_xml(pages, lang))


def write_concepts(folder: Path, *rows: str) -> Path:
    """Each row is `concept lang title`."""
    lines = ("\t".join(row.split(" ", 2)) + "\n" for row in ["concept lang title", *rows])
    return write(folder / "concepts.tsv", "".join(lines))


def sql_dump(table, columns, rows, *, row_per_line=False):
    def literal(value):
        escapes = {"\\": "\\\\", "'": "\\'", '"': '\\"', "\n": "\\n", "\0": "\\0"}
        is_text = isinstance(value, str)
        return f"'{value.translate(str.maketrans(escapes))}'" if is_text else str(value)

    gap = "\n" if row_per_line else ""
    values = f",{gap}".join(f"({','.join(map(literal, row))})" for row in rows)
    insert = f"INSERT INTO `{table}` VALUES{gap or ' '}{values};\n" if rows else ""
    fields = ",\n".join(f"  `{column}` blob NOT NULL" for column in columns)
    return f"-- MySQL dump\nCREATE TABLE `{table}` (\n{fields}\n);\n{insert}-- Dump completed\n"


def page_props(*concepts):
    """For pages numbered from 1."""
    rows = [(number, "wikibase_item", concept) for number, concept in enumerate(concepts, 1)]
    return sql_dump("page_props", ["pp_page", "pp_propname", "pp_value"], rows)
