"""Wikis that are newer than the bundled facts. A workspace keeps what their dumps' headers say."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from wikiweave.corpus.sites.site import Site, is_known_wiki, site_for
from wikiweave.workspace.folder import Workspace


def with_new_prefixes(site: Site, wikis: Iterable[str]) -> Site:
    """Return the site, with the codes of the new ones among `wikis` as interlanguage prefixes."""
    new = {code for code in wikis if not is_known_wiki(code)} - site.interwikis
    return replace(site, languages=site.languages | new)


def recipe_params(site: Site) -> dict[str, Any]:
    """Return what the recipe of a dump's pages must record of new wikis. Usually it is nothing."""
    params: dict[str, Any] = {}
    bundled = site_for(site.lang)
    if prefixes := sorted(site.languages - bundled.languages):
        params["prefixes"] = prefixes
    if not is_known_wiki(site.lang):
        namespaces = dict(sorted(site.namespaces.items() - bundled.namespaces.items()))
        params["header"] = {"namespaces": namespaces, "capitalises": site.capitalises}
    return params


def site_in(ws: Workspace, lang: str) -> Site:
    """Return a wiki's settings: the bundled ones or, for a new wiki, those of its dump."""
    site = site_for(lang)
    pages = None if is_known_wiki(lang) else ws.find("pages", f"{lang}.0")
    if pages and (header := pages.manifest.recipe.params.get("header")):
        site = site.with_namespaces(header["namespaces"])
        return replace(site, capitalises=header["capitalises"])
    return site
