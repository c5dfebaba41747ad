"""Labelling translations and synonyms."""

from typing import Annotated
from urllib.parse import unquote

from fastapi import APIRouter, Depends, Form, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from wikiweave.errors import InputError
from wikiweave.sections.labels.exchange import disagreements_in
from wikiweave.sections.labels.judgements import MAX_ANSWERS, Judgement, Verdict, checked_name
from wikiweave.web.addresses import address
from wikiweave.web.failures import Problem
from wikiweave.web.guards import TOKEN_COOKIE, is_right_token, may_label, require_labelling
from wikiweave.web.limits import Title
from wikiweave.web.rendering import page, remember
from wikiweave.web.routes import labels
from wikiweave.web.routes.fields import OptionalSource, OptionalTarget
from wikiweave.web.service import CurrentBuild, ServedBuild

router = APIRouter(prefix="/label")

NAME_COOKIE = "wikiweave_labeller"
GUESSES = 3
Field = Annotated[str, Form()]


async def _labeller(request: Request) -> str:
    await require_labelling(request)
    if not (name := unquote(request.cookies.get(NAME_COOKIE, ""))):
        raise HTTPException(401, "Give your name on the labelling page first.")
    return checked_name(name)


Labeller = Annotated[str, Depends(_labeller)]


@router.get("")
def question(
    request: Request,
    build: CurrentBuild,
    source: OptionalSource = None,
    target: OptionalTarget = None,
    title: Title = "",
) -> Response:
    """With a `title`, the question is about that one."""
    name = unquote(request.cookies.get(NAME_COOKIE, ""))
    if source and name and may_label(request):
        return _question_page(request, build, checked_name(name), source, target, title)
    return _start_page(request, build, name, source, target, title)


@router.post("/start")
def start(
    request: Request,
    build: CurrentBuild,
    source: Field,
    target: Field,
    name: Field = "",
    task: Field = "",
    token: Field = "",
    title: Annotated[Title, Form()] = "",
) -> Response:
    knows_token = bool(request.app.state.token) and is_right_token(request, token.strip())
    try:
        name = checked_name(name)
        pair = (
            build.titles.pair(target) if task == "synonyms" else build.titles.pair(source, target)
        )
        if not (knows_token or may_label(request)):
            raise InputError("Labelling needs this server's token.", code="needs_token")
    except InputError as error:
        return _start_page(request, build, name, source, target, title, Problem.of(error))
    response = _to_next_question(*pair, title)
    remember(response, NAME_COOKIE, name)
    if knows_token:
        remember(response, TOKEN_COOKIE, token.strip())
    return response


@router.post("/answer")
def answer(
    request: Request,
    build: CurrentBuild,
    labeller: Labeller,
    source: Field,
    target: Field,
    title: Field,
    verdict: Annotated[Verdict, Form()],
    answers: Annotated[list[str], Form(default_factory=list)],
) -> Response:
    takes_answers = verdict == "translation" or source == target
    given = labels.Answer(
        source_lang=source,
        source_title=title,
        target_lang=target,
        target_titles=tuple(answers) if takes_answers else (),
        verdict=verdict,
        labeller=labeller,
    )
    try:
        labels.add(build, given)
    except InputError as error:
        other = None if source == target else target
        problem = Problem.of(error)
        return _question_page(request, build, labeller, source, other, title, answers, problem)
    return _to_next_question(source, target)


@router.post("/undo")
def undo(build: CurrentBuild, labeller: Labeller, number: Annotated[int, Form()]) -> Response:
    undone = labels.undo(build, number, labeller)
    return _to_next_question(undone.source_lang, undone.target_lang)


@router.get("/disagreements")
def disagreements(request: Request, build: CurrentBuild) -> Response:
    if not may_label(request):
        return RedirectResponse(address("/label"), 303)
    return page(request, "disagreements", questions=disagreements_in(build.labels))


def _to_next_question(source: str, target: str, title: str = "") -> Response:
    other = None if source == target else target
    return RedirectResponse(address("/label", source=source, target=other, title=title), 303)


def _start_page(
    request: Request,
    build: ServedBuild,
    name: str,
    source: str | None,
    target: str | None,
    title: str,
    problem: Problem | None = None,
) -> Response:
    source = source or build.default_language()
    return page(
        request,
        "label_start",
        problem.status if problem else 200,
        problem=problem,
        languages=build.languages,
        name=name,
        title=title,
        source=source,
        target=target or build.default_language(but=source),
        needs_token=not may_label(request),
    )


def _question_page(
    request: Request,
    build: ServedBuild,
    labeller: str,
    source: str,
    target: str | None,
    title: str,
    typed: list[str] | None = None,
    problem: Problem | None = None,
) -> Response:
    pair = build.titles.pair(source, target or None)
    is_chosen = target and title.strip()
    asked = build.queue.about(pair, title) if is_chosen else build.queue.next(pair, labeller)
    own: list[Judgement] = [j for j in build.labels.history(pair) if j.labeller == labeller]
    return page(
        request,
        "label_question",
        problem.status if problem else 200,
        problem=problem,
        labeller=labeller,
        question=asked,
        guesses=build.titles.candidates(pair, asked.source_title, GUESSES) if asked else [],
        typed=[title for title in typed or [] if title.strip()][:MAX_ANSWERS],
        most=MAX_ANSWERS,
        answered=sum(j.verdict != "skip" for j in own),
        last=own[-1] if own else None,
    )
