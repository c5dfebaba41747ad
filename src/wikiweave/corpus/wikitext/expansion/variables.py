"""Variables such as `PAGENAME` and `CURRENTYEAR`."""

from collections.abc import Callable
from urllib.parse import quote

from wikiweave.corpus.wikitext.expansion.pages import PageName, WikiPages

CONSTANTS = {"!": "|", "=": "=", "sitename": "Wikipedia", "directionmark": "", "scriptpath": "/w"}
TIME_FORMATS = {
    f"{clock}{name}": pattern
    for clock in ("current", "local")
    for name, pattern in {
        "year": "Y",
        "month": "m",
        "month1": "n",
        "monthname": "F",
        "monthnamegen": "xg",
        "monthabbrev": "M",
        "day": "j",
        "day2": "d",
        "dayname": "l",
        "dow": "w",
        "week": "W",
        "hour": "H",
        "time": "H:i",
        "timestamp": "xNYmdHis",
    }.items()
}
# Templates ask for these to tell a saved page from a preview.
CONSTANTS |= {"revisionid": "1", "server": "//wikipedia.org", "servername": "wikipedia.org"}

PageVariable = Callable[[WikiPages, PageName], str]
_MARKUP = {ord(character): f"&#{ord(character)};" for character in "\"&';="}


def _talk(name: PageName) -> PageName:
    return PageName(name.namespace | 1, name.title)


def _subject(name: PageName) -> PageName:
    return PageName(name.namespace & ~1, name.title)


def _path(name: PageName) -> list[str]:
    """Articles have no subpages."""
    return name.title.split("/") if name.namespace else [name.title]


_PLAIN: dict[str, PageVariable] = {
    "pagename": lambda _, name: name.title,
    "fullpagename": WikiPages.spelled,
    "basepagename": lambda _, name: "/".join(_path(name)[:-1]) or name.title,
    "rootpagename": lambda _, name: _path(name)[0],
    "subpagename": lambda _, name: _path(name)[-1],
    "talkpagename": lambda pages, name: pages.spelled(_talk(name)),
    "subjectpagename": lambda pages, name: pages.spelled(_subject(name)),
    "namespace": lambda pages, name: pages.namespace_names.get(name.namespace, ""),
    "talkspace": lambda pages, name: pages.namespace_names.get(name.namespace | 1, ""),
    "subjectspace": lambda pages, name: pages.namespace_names.get(name.namespace & ~1, ""),
    "namespacenumber": lambda _, name: str(name.namespace),
}
OF_A_PAGE = {*_PLAIN, *(f"{word}e" for word in _PLAIN)}


def page_variable(word: str, pages: WikiPages, name: PageName) -> str:
    """A last `e` asks for the form that an address has."""
    if word not in _PLAIN:
        return quote(_PLAIN[word[:-1]](pages, name).replace(" ", "_"), safe=":/,()")
    text = _PLAIN[word](pages, name).translate(_MARKUP)
    return f"&#42;{text[1:]}" if text.startswith("*") else text
