"""A page, in the reader's language."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from fastapi import Request, Response
from fastapi.responses import HTMLResponse

from wikiweave.templates import environment

INTERFACE_LANGUAGES = ("en", "ar", "es", "fr", "ja", "ru")
INTERFACE_COOKIE = "wikiweave_ui"
COOKIE_SECONDS = 365 * 24 * 3600
_FORM_PAGES = {"label_start": "/label", "label_question": "/label", "links": "/links"}


def address(path: str, **query: Any) -> str:
    """`source` and `target` stand for `from` and `to`. Empty values are left out."""
    names = {"source": "from", "target": "to"}
    given = {names.get(name, name): value for name, value in query.items() if value}
    return f"{path}?{urlencode(given)}" if given else path


def _percent(probability: float, origin: str | None = None) -> str:
    """Only a label shows as certain."""
    return f"{min(probability, 1 if origin == 'label' else 0.99):.0%}"


_TEMPLATES = environment({"percent": _percent})


@cache
def messages(lang: str) -> dict[str, str]:
    return tomllib.loads((Path(__file__).parent / "messages" / f"{lang}.toml").read_text("utf-8"))


def page(request: Request, name: str, status: int = 200, /, **values: Any) -> HTMLResponse:
    accepted = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", "").lower())
    chosen = request.query_params.get("ui")
    wishes = chosen, request.cookies.get(INTERFACE_COOKIE), *accepted, "en"
    lang = next(wish for wish in wishes if wish in INTERFACE_LANGUAGES)
    # A posted form's own address cannot be visited.
    here = "" if request.method == "GET" else _FORM_PAGES.get(name, "/")
    query = dict(request.query_params)
    switches = [
        (code, messages(code)["language_name"], f"{here}?{urlencode(query | {'ui': code})}")
        for code in INTERFACE_LANGUAGES
    ]
    html = _TEMPLATES.get_template(f"web/templates/{name}.html.jinja").render(
        values, status=status, ui=lang, say=messages(lang), switches=switches, address=address
    )
    response = HTMLResponse(html, status, headers={"Cache-Control": "no-store"})
    if chosen == lang:
        remember(response, INTERFACE_COOKIE, lang)
    return response


def remember(response: Response, cookie: str, value: str) -> None:
    response.set_cookie(
        cookie, quote(value, safe=""), COOKIE_SECONDS, httponly=True, samesite="lax"
    )
