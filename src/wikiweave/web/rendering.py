"""A page, in the reader's language and for the reader's wiki."""

import re
from functools import cache
from typing import Any
from urllib.parse import quote, urlencode

import jinja2
from fastapi import Request, Response
from fastapi.responses import HTMLResponse

from wikiweave.templates import environment
from wikiweave.web.addresses import address, translation_address, wikipedia_address
from wikiweave.web.confidence import confidence
from wikiweave.web.wording import INTERFACE_LANGUAGES, Wording, messages

INTERFACE_COOKIE, WIKI_COOKIE = "wikiweave_ui", "wikiweave_wiki"
COOKIE_SECONDS = 365 * 24 * 3600
_FORM_PAGES = {
    "label_start": "/label",
    "label_question": "/label",
    "links": "/links",
    "labellers": "/label/labellers",
    "disagreements": "/label/disagreements",
}


def page(request: Request, name: str, status: int = 200, /, **values: Any) -> HTMLResponse:
    """A page that shows a `problem` takes its status from it."""
    if problem := values.get("problem"):
        status = problem.status
    lang, wiki, query = _interface_language(request), own_wiki(request), dict(request.query_params)
    # A posted form's own address cannot be visited.
    here = "" if request.method == "GET" else address(_FORM_PAGES.get(name, "/"))
    switches = [
        (code, messages(code)["language_name"], f"{here}?{urlencode(query | {'ui': code})}")
        for code in INTERFACE_LANGUAGES
    ]
    template = _templates(lang).get_template(f"web/templates/{name}.html.jinja")
    html = template.render(values, own_wiki=wiki, switches=switches)
    response = HTMLResponse(html, status, headers={"Cache-Control": "no-store"})
    for parameter, cookie, value in (("ui", INTERFACE_COOKIE, lang), ("wiki", WIKI_COOKIE, wiki)):
        if value and query.get(parameter) == value:
            remember(request, response, cookie, value)
    return response


def own_wiki(request: Request) -> str | None:
    """The one that the editor is choosing now, or chose before, if it is served."""
    wishes = request.query_params.get("wiki"), request.cookies.get(WIKI_COOKIE)
    served = request.app.state.service.build.languages
    return next((wish for wish in wishes if wish in served), None)


def remember(
    request: Request, response: Response, cookie: str, value: str, seconds: int = COOKIE_SECONDS
) -> None:
    response.set_cookie(
        cookie,
        quote(value, safe=""),
        seconds,
        path=_cookie_path(),
        secure=request.url.scheme == "https",
        httponly=True,
        samesite="lax",
    )


def forget(response: Response, cookie: str) -> None:
    response.delete_cookie(cookie, _cookie_path())


def _cookie_path() -> str:
    """Other tools may share the host, under other prefixes."""
    return address("") or "/"


def _interface_language(request: Request) -> str:
    accepted = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", "").lower())
    wishes = request.query_params.get("ui"), request.cookies.get(INTERFACE_COOKIE), *accepted
    return next((wish for wish in wishes if wish and wish in INTERFACE_LANGUAGES), "en")


@cache
def _templates(lang: str) -> jinja2.Environment:
    say = Wording(lang)
    templates = environment({"count": say.number, "percent": say.percent})
    functions = address, wikipedia_address, translation_address, confidence
    templates.globals |= {"ui": lang, "say": say} | {f.__name__: f for f in functions}
    return templates
