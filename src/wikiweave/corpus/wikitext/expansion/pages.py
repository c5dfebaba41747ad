"""The names of pages in any namespace, and the templates among them, parsed once each."""

import re
from functools import lru_cache
from typing import NamedTuple

from wikiweave.corpus.sites.language import language_of
from wikiweave.corpus.sites.site import TEMPLATE_NAMESPACE, Site
from wikiweave.corpus.sites.titles import MAX_TITLE_BYTES, decode_entities, normalise_title
from wikiweave.corpus.wikitext.expansion.library import MODULE_NAMESPACE, Library
from wikiweave.corpus.wikitext.expansion.tree import Tree, included, parse_tree
from wikiweave.corpus.wikitext.tags import resolve_tags

PROJECT_NAMESPACE = 4
TEMPLATES_IN_MEMORY = 4096
MAX_REDIRECTS = 2
_ILLEGAL = re.compile(r"[\x00-\x1f\x7f<>\[\]{}|]")


class PageName(NamedTuple):
    namespace: int
    title: str


class Template(NamedTuple):
    name: PageName
    """After redirects."""
    body: Tree


class WikiPages:
    def __init__(self, site: Site, library: Library) -> None:
        self.site, self.library, language = site, library, language_of(site.lang)
        self.namespace_names = {PROJECT_NAMESPACE: "Wikipedia", MODULE_NAMESPACE: "Module"}
        self.namespace_names |= {int(number): name for number, name in language.namespaces.items()}
        english = language_of("en").namespaces.items()
        self.namespaces = dict(site.namespaces) | {"module": MODULE_NAMESPACE}
        self.namespaces |= {name.lower(): int(number) for number, name in english if name}
        self.namespaces |= {
            name.lower(): number for number, name in self.namespace_names.items() if name
        }
        self.template = lru_cache(TEMPLATES_IN_MEMORY)(self._read_template)

    def name(self, written: str, namespace: int = 0) -> PageName | None:
        """None if it is no valid title. `namespace` is for one that names none."""
        title = normalise_title(decode_entities(written).partition("#")[0], self.site)
        if title.startswith(":"):
            namespace, title = 0, title[1:]
        prefix, colon, rest = title.partition(":")
        if colon and (named := self.namespaces.get(prefix.strip().lower())):
            namespace, title = named, rest
        title = normalise_title(title, self.site)
        is_valid = 0 < len(title.encode()) <= MAX_TITLE_BYTES and not _ILLEGAL.search(title)
        return PageName(namespace, title) if is_valid else None

    def spelled(self, name: PageName) -> str:
        prefix = self.namespace_names.get(name.namespace)
        return f"{prefix}:{name.title}" if prefix else name.title

    def _read_template(self, written: str) -> Template | None:
        name = self.name(written, TEMPLATE_NAMESPACE) if self.library.file else None
        for _ in range(1 + MAX_REDIRECTS):
            if name is None or (source := self.library.source(*name)) is None:
                break
            if (target := self.site.redirect_in(source)) is None:
                return Template(
                    name, parse_tree(resolve_tags(included(source)), self.site.has_variants)
                )
            name = self.name(target)
        return None
