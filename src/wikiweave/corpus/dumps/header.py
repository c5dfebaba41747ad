"""What a dump says about its wiki before its first page."""

import re
from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit
from xml.etree import ElementTree

from wikiweave.corpus.files import FileHead, InputFile
from wikiweave.corpus.sites.site import Site, site_for
from wikiweave.corpus.wikitext.expansion.library import LibraryFile
from wikiweave.corpus.wikitext.template_rules import TemplateRules
from wikiweave.errors import InputError, require_extra
from wikiweave.languages import wiki_code


@dataclass(frozen=True)
class Dump:
    file: InputFile
    site: Site
    encoding: str
    is_html: bool = False
    templates: TemplateRules = field(default_factory=dict)
    """The user's own rules."""
    siteinfo: InputFile | None = None
    """The siteinfo file that was applied to `site`."""
    library: LibraryFile | None = None
    """The wiki's own templates, once they have been found."""
    database: str = ""
    """The header's name for the wiki, such as `enwiki`, if the language was taken from it."""


def read_html_header(file: InputFile, head: FileHead, lang: str | None) -> Dump:
    require_extra("html", f"The HTML dump {file.location}")
    stated = re.search(r'"is_part_of": ?\{[^{}]*"identifier": ?"(\w+)"', head.text)
    site = site_for(file.language(stated[1] if stated else "", lang))
    return Dump(file, site, "utf-8", is_html=True)


def read_xml_header(file: InputFile, head: FileHead, lang: str | None) -> Dump:
    header = head.text.partition("<page>")[0]
    if "<mediawiki" not in header:
        raise InputError(
            f"{file.location}: is not a Wikipedia dump, as it does not start with <mediawiki>. "
            "Give a pages-articles file, and keep its .bz2 or .gz ending."
        )
    if "<!ENTITY" in header or "<!DOCTYPE" in header:
        raise InputError(
            f"{file.location}: declares a document type or XML entities, which no Wikipedia "
            "dump does and which are unsafe to expand. Use an unaltered dump."
        )
    found = re.search("<siteinfo>.*</siteinfo>", header, re.DOTALL)
    try:
        siteinfo = ElementTree.fromstring(found[0] if found else "<siteinfo/>")
        namespaces = {
            namespace.text or "": int(namespace.get("key", ""))
            for namespace in siteinfo.iter("namespace")
        }
    except (ElementTree.ParseError, ValueError) as error:
        raise InputError(
            f"{file.location}: its <siteinfo> is malformed ({error}). Download it again."
        ) from error
    # Not `xml:lang`, which is `en` on the Simple English wiki too.
    stated = siteinfo.findtext("dbname") or urlsplit(siteinfo.findtext("base") or "").netloc
    lang = file.language(stated, lang)
    site = site_for(lang).with_namespaces(namespaces)
    if siteinfo.findtext("case") == "case-sensitive":
        site = replace(site, capitalises=False)
    database = stated.strip().lower().replace("-", "_")
    is_named = database.endswith("wiki") and wiki_code(database) == lang
    return Dump(file, site, head.encoding, database=database if is_named else "")
