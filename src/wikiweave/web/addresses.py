"""Where links lead: to our own pages, to Wikipedia, and to its translation tool."""

from typing import Any
from urllib.parse import quote, urlencode

from wikiweave.languages import language_code
from wikiweave.web.public_address import PATH_PREFIX

_PARAMETERS = {"source": "from", "target": "to", "named_in": "in"}


def address(path: str, /, **query: Any) -> str:
    """Empty values are left out. Parameters that are Python's keywords go by other names."""
    given = {_PARAMETERS.get(name, name): value for name, value in query.items() if value}
    return PATH_PREFIX.get() + (f"{path}?{urlencode(given)}" if given else path)


def wikipedia_address(lang: str, title: str, heading: str | None = None) -> str:
    page = f"https://{lang}.wikipedia.org/wiki/{_escaped(title)}"
    return f"{page}#{_escaped(heading)}" if heading else page


def translation_address(source: str, title: str, target: str, heading: str | None = None) -> str:
    """Section Translation, on one section of the source's article or on all of it."""
    query = {"page": title, "from": language_code(source), "to": language_code(target)}
    query |= {"section": heading} if heading else {}
    return f"{wikipedia_address(target, 'Special:ContentTranslation')}?{urlencode(query)}"


def _escaped(name: str) -> str:
    return quote(name.replace(" ", "_"), safe="/:(),")
