"""Page titles and link targets, normalised as MediaWiki does."""

import html
import re
import unicodedata
from enum import Enum
from functools import lru_cache
from html.entities import html5
from urllib.parse import unquote

from wikiweave.corpus.sites.site import CATEGORY_NAMESPACE, FILE_NAMESPACE, Site, site_for

MAX_TITLE_BYTES = 255

_SPACES = "_\xa0\u1680\u180e\u2000-\u200a\u2028\u2029\u202f\u205f\u3000"
_DIRECTION_MARKS = "\u200e\u200f\u202a-\u202e"
# Most targets hold none of these, and need only a capital.
UNUSUAL_CHARACTERS = f"%&:#~{_SPACES}{_DIRECTION_MARKS}"
_SPACE_RUN = re.compile(f"[ {_SPACES}]+")
_DIRECTION_MARK = re.compile(f"[{_DIRECTION_MARKS}]")
_ILLEGAL = re.compile(r"[\x00-\x1f\x7f\ufffd<>\[\]{}|]|%[0-9A-Fa-f]{2}|~~~|^\.\.?(?:/|$)")
_ENTITY = re.compile(r"&(?:#[0-9]{1,8}|#[xX][0-9a-fA-F]{1,7}|[A-Za-z][A-Za-z0-9]{1,31});")
URL_SCHEME = r"(?:(?:https?|ftps?|ircs?|sftp|gopher|telnet|git|svn):)?//|mailto:|news:|urn:"
_URL = re.compile(URL_SCHEME, re.IGNORECASE)
_DOTTED_I_WIKIS = {"tr", "az", "kaa"}


class NoArticle(Enum):
    """What a link shows when its target is not an article."""

    BRACKETS = "it is not a valid link, so its brackets stay"
    LABEL = "its label"
    NOTHING = "a category or an interlanguage link"
    FILE = "a picture, which is not prose"


def decode_entities(text: str) -> str:
    return _ENTITY.sub(lambda entity: _character(entity[0]), text) if "&" in text else text


@lru_cache(maxsize=1024)
def _character(entity: str) -> str:
    character = html.unescape(entity) if entity[1] == "#" else html5.get(entity[1:], entity)
    return " " if character < " " else character


def capitalise(title: str, site: Site) -> str:
    first = title[:1]
    if not site.capitalises or not first.islower():
        return title
    capital = "İ" if first == "i" and site.lang in _DOTTED_I_WIKIS else first.title()
    # ß and ﬁ have no capital of one letter, and stay.
    return capital + title[1:] if len(capital) == 1 else title


def capitalised(title: str, lang: str) -> str:
    """`capitalise`, for a query."""
    return capitalise(title, site_for(lang))


def _tidy(title: str) -> str:
    title = _DIRECTION_MARK.sub("", unicodedata.normalize("NFC", title))
    return _SPACE_RUN.sub(" ", title).strip(" ")


def normalise_title(title: str, site: Site) -> str:
    """Return an article's title as its wiki stores it, from any spelling in a table."""
    return capitalise(_tidy(title), site)


def is_article_title(title: str, site: Site) -> bool:
    prefix, colon, _ = title.partition(":")
    return not (colon and prefix.lower() in site.namespaces)


def link_target(written: str, site: Site) -> str | NoArticle:
    """Return the article that `[[written]]` points to, or what the link shows if there is none."""
    title = _tidy(decode_entities(unquote(written)))
    if _URL.match(title):
        return NoArticle.BRACKETS
    escaped = title.startswith(":")
    title = title.removeprefix(":").lstrip(" ")
    # At most twice: `[[en:Category:Lakes]]` on the English wiki is `[[:Category:Lakes]]`.
    for _ in range(2):
        prefix, colon, rest = title.partition(":")
        prefix = prefix.rstrip(" ").lower()
        if not colon:
            break
        if namespace := site.namespaces.get(prefix):
            shown = {FILE_NAMESPACE: NoArticle.FILE, CATEGORY_NAMESPACE: NoArticle.NOTHING}
            return NoArticle.LABEL if escaped else shown.get(namespace, NoArticle.LABEL)
        if prefix != site.lang:
            if prefix in site.languages and not escaped:
                return NoArticle.NOTHING
            if prefix in site.languages or prefix in site.interwikis:
                return NoArticle.LABEL
            break
        title, escaped = rest.lstrip(" "), True
    title, fragment, _ = title.partition("#")
    title = title.rstrip(" ")
    if not title:
        return NoArticle.LABEL if fragment else NoArticle.BRACKETS
    if title[0] == ":" or len(title.encode()) > MAX_TITLE_BYTES or _ILLEGAL.search(title):
        return NoArticle.BRACKETS
    return capitalise(title, site)
