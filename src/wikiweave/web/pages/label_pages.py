"""Labelling translations and synonyms."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel

from wikiweave.errors import InputError, NotFoundError
from wikiweave.languages import wiki_code
from wikiweave.sections.labels.consensus import Opinions
from wikiweave.sections.labels.judgements import (
    MAX_ANSWERS,
    Judgement,
    Verdict,
    checked_name,
    question_key,
)
from wikiweave.sections.labels.labellers import Labeller
from wikiweave.web.access import NAME_COOKIE, SignedIn, is_local_user, settings_of, signed_in
from wikiweave.web.addresses import address
from wikiweave.web.failures import Problem
from wikiweave.web.limits import MAX_ID, Title
from wikiweave.web.rendering import own_wiki, page, remember
from wikiweave.web.routes.fields import OptionalSource, OptionalTarget
from wikiweave.web.service import CurrentBuild, ServedBuild
from wikiweave.workspace.pairs import Pair

router = APIRouter(prefix="/label")

GUESSES = 3


class Task(BaseModel):
    source: str
    target: str
    task: str = ""
    title: Title = ""
    name: str | None = None


class AnswerForm(BaseModel):
    source: str
    target: str
    title: str
    verdict: Verdict
    answers: list[str] = []
    shown_to: str | None = None
    """The voter whose page it was. In another tab, someone else may have signed in since."""
    is_correction: bool = False


@router.get("")
def question(
    request: Request,
    build: CurrentBuild,
    source: OptionalSource = None,
    target: OptionalTarget = None,
    title: Title = "",
) -> Response:
    """With a `title`, the question is about that one."""
    labeller = signed_in(request)
    if not (source and labeller) or labeller.is_revoked:
        return _start_page(request, build, labeller, source, target, title)
    pair = build.titles.pair(source, target or None)
    chosen = title if target and title.strip() else ""
    return _question_page(request, build, labeller, pair, chosen, [], is_correction=bool(chosen))


@router.post("/start")
def start(request: Request, build: CurrentBuild, form: Annotated[Task, Form()]) -> Response:
    try:
        name = None if form.name is None or not is_local_user(request) else checked_name(form.name)
        synonyms = form.task == "synonyms"
        pair = build.titles.pair(*([form.target] if synonyms else [form.source, form.target]))
    except InputError as error:
        asked = form.source, form.target, form.title
        return _start_page(request, build, signed_in(request), *asked, Problem.of(error))
    response = _to_next_question(pair, form.title)
    if name:
        remember(request, response, NAME_COOKIE, name)
    return response


@router.post("/answer")
def answer(request: Request, build: CurrentBuild, form: Annotated[AnswerForm, Form()]) -> Response:
    """Whatever goes wrong, the page comes back with what was typed."""
    is_synonyms, labeller = form.source == form.target, signed_in(request)
    pair = build.titles.pair(form.source, None if is_synonyms else form.target)
    try:
        if labeller is None:
            raise InputError("Sign in again.", code="signed_out")
        if form.shown_to not in (None, labeller.voter):
            raise InputError("Someone else has signed in.", code="other_person", name=labeller.name)
        judgement = judgement_in(form)
        build.add_label(
            replace(judgement, settles=_resettles(build, judgement, labeller)), labeller
        )
    except InputError as error:
        typed = form.title, form.answers, form.is_correction
        return _question_page(
            request, build, labeller, pair, *typed, Problem.of(error), form.shown_to
        )
    return _to_next_question(
        pair, form.title if form.is_correction and form.verdict != "skip" else ""
    )


@router.post("/undo")
def undo(
    build: CurrentBuild,
    labeller: SignedIn,
    number: Annotated[int, Form(lt=MAX_ID, gt=0)],
    source: Annotated[str, Form()],
    target: Annotated[str, Form()],
    title: Annotated[Title, Form()] = "",
) -> Response:
    # The second of a double click finds nothing to undo.
    with suppress(NotFoundError):
        build.undo_label(number, labeller)
    return _to_next_question((source, target), title)


def judgement_in(form: AnswerForm) -> Judgement:
    takes_answers = form.verdict == "translation" or form.source == form.target
    return Judgement(
        source_lang=form.source,
        source_title=form.title,
        target_lang=form.target,
        target_titles=tuple(form.answers) if takes_answers else (),
        verdict=form.verdict,
        labeller="",
    )


def _resettles(build: ServedBuild, judgement: Judgement, labeller: Labeller) -> bool:
    """A maintainer who answers a question that they had settled has changed their mind."""
    if not labeller.is_maintainer or judgement.verdict == "skip":
        return False
    question = replace(judgement, labeller=labeller.name).checked()
    settlement = build.opinions_on(question.pair, question.question).settlement
    return settlement is not None and settlement.voter == labeller.voter


def _to_next_question(pair: Pair, title: str = "") -> Response:
    other = None if pair[0] == pair[1] else pair[1]
    return RedirectResponse(address("/label", source=pair[0], target=other, title=title), 303)


def _start_page(
    request: Request,
    build: ServedBuild,
    labeller: Labeller | None,
    source: str | None,
    target: str | None,
    title: str,
    problem: Problem | None = None,
) -> Response:
    target = wiki_code(target) if target else own_wiki(request)
    source = wiki_code(source) if source else build.default_language(but=target)
    if labeller and labeller.is_revoked:
        problem = Problem(403, "revoked")
    return page(
        request,
        "label_start",
        problem=problem,
        languages=build.languages,
        labeller=labeller,
        types_name=is_local_user(request) and not (labeller and labeller.account),
        has_oauth=bool(settings_of(request).oauth),
        title=title,
        source=source,
        target=target or build.default_language(but=source),
    )


def _question_page(
    request: Request,
    build: ServedBuild,
    labeller: Labeller | None,
    pair: Pair,
    title: str,
    typed: Sequence[str],
    is_correction: bool,
    problem: Problem | None = None,
    shown_to: str | None = None,
) -> Response:
    voter, typed = labeller.voter if labeller else "", [text for text in typed if text.strip()]
    other = typed[0] if pair[0] == pair[1] and typed else None
    build.opinions.refresh()
    asked = build.queue.about(pair, title, other) if title else build.queue.next(pair, voter)
    answered, last = build.labels.own_progress(pair, voter)
    opinions = build.opinions_on(pair, question_key(title) if is_correction else "")
    own = next((j for j in opinions.judgements if j.voter == voter and not j.settles), None)
    if is_correction and last and last.question != question_key(title):
        last = None
    return page(
        request,
        "label_question",
        problem=problem,
        labeller=labeller,
        has_oauth=bool(settings_of(request).oauth),
        question=asked,
        shown_to=shown_to,
        is_correction=is_correction,
        guesses=build.titles.candidates(pair, asked.source_title, GUESSES) if asked else [],
        typed=(typed or list(own.target_titles if own else ()))[:MAX_ANSWERS],
        own=own,
        most=MAX_ANSWERS,
        answered=answered,
        last=last,
        effect=_effect(last, build.opinions_on(pair, last.question)) if last else None,
    )


def _effect(judgement: Judgement, opinions: Opinions) -> str | None:
    """The key of a message."""
    if judgement.verdict == "skip":
        return None
    if opinions.agrees_with(judgement):
        return "in_use"
    return "settled_otherwise" if opinions.settlement else "no_majority"
