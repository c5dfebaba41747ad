"""What an XML dump says about its wiki before its first page."""

import re
from dataclasses import dataclass, replace
from urllib.parse import urlsplit
from xml.etree import ElementTree

from wikiweave.corpus.files import Head, InputFile
from wikiweave.corpus.sites.site import Site, site_for
from wikiweave.errors import InputError
from wikiweave.languages import is_wiki_code, wiki_code


@dataclass(frozen=True)
class Dump:
    file: InputFile
    site: Site
    encoding: str


def read_header(file: InputFile, head: Head, lang: str | None) -> Dump:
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
    lang = _stated_language(siteinfo) or file.named_language or lang
    if lang is None:
        raise InputError(
            f"{file.location}: neither its header nor its name tells which Wikipedia's language "
            "it holds. Pass --lang, or name it as in dewiki-pages-articles.xml."
        )
    site = site_for(lang).with_namespaces(namespaces)
    if siteinfo.findtext("case") == "case-sensitive":
        site = replace(site, capitalises=False)
    return Dump(file, site, head.encoding)


def _stated_language(siteinfo: ElementTree.Element) -> str | None:
    """Not `xml:lang`, which is `en` on the Simple English wiki too."""
    host = urlsplit(siteinfo.findtext("base") or "").netloc
    codes = (wiki_code(name) for name in (siteinfo.findtext("dbname") or "", host))
    return next(filter(is_wiki_code, codes), None)
