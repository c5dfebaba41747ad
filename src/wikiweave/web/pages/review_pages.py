"""Disagreements and labellers: what a maintainer looks after."""

from dataclasses import replace
from math import ceil
from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response
from fastapi.responses import RedirectResponse

from wikiweave.errors import InputError
from wikiweave.sections.labels.consensus import Opinions
from wikiweave.sections.labels.labellers import Invitation, Labeller, new_invitation_key
from wikiweave.sections.labels.maintaining import disagreements_in
from wikiweave.web.access import Maintainer, labellers_of, settings_of, signed_in
from wikiweave.web.addresses import address
from wikiweave.web.failures import Problem
from wikiweave.web.pages.label_pages import AnswerForm, judgement_in
from wikiweave.web.rendering import page
from wikiweave.web.service import CurrentBuild, ServedBuild

router = APIRouter(prefix="/label")

QUESTIONS_PER_PAGE = 30
Field = Annotated[str, Form()]


@router.get("/disagreements")
def disagreements(
    request: Request, build: CurrentBuild, number: Annotated[int, Query(alias="page", ge=1)] = 1
) -> Response:
    labeller = signed_in(request)
    if labeller is None or labeller.is_revoked:
        return RedirectResponse(address("/label"), 303)
    return _disagreements_page(request, build, labeller, number)


@router.post("/settle")
def settle(
    request: Request,
    build: CurrentBuild,
    maintainer: Maintainer,
    form: Annotated[AnswerForm, Form()],
) -> Response:
    try:
        if form.shown_to not in (None, maintainer.voter):
            raise InputError(
                "Someone else has signed in.", code="other_person", name=maintainer.name
            )
        build.add_label(replace(judgement_in(form), settles=True), maintainer)
    except InputError as error:
        return _disagreements_page(request, build, maintainer, 1, Problem.of(error))
    if form.is_correction:
        asked = address("/label", source=form.source, target=form.target, title=form.title)
        return RedirectResponse(asked, 303)
    return RedirectResponse(address("/label/disagreements"), 303)


@router.get("/labellers")
def labellers(request: Request, maintainer: Maintainer) -> Response:
    return _labellers_page(request, maintainer)


@router.post("/labellers")
def invite(
    request: Request,
    maintainer: Maintainer,
    name: Field = "",
    key: Annotated[str | None, Form(pattern=r"^[A-Za-z0-9_-]{32}$")] = None,
) -> Response:
    url = (settings_of(request).url or str(request.base_url)).rstrip("/")
    try:
        invitation = labellers_of(request).invite(name, url, key=key)
    except InputError as error:
        return _labellers_page(request, maintainer, problem=Problem.of(error))
    return _labellers_page(request, maintainer, invitation)


@router.post("/revoke")
def revoke(
    request: Request, _: Maintainer, voter: Field, restore: Annotated[bool, Form()] = False
) -> Response:
    people = labellers_of(request)
    people.set_revoked(people.named(voter), not restore)
    return RedirectResponse(address("/label/labellers"), 303)


def _disagreements_page(
    request: Request,
    build: ServedBuild,
    labeller: Labeller,
    number: int,
    problem: Problem | None = None,
) -> Response:
    questions = disagreements_in(build.labels)
    # A label's wiki may have been removed since.
    questions = [own for own in questions if own[0].pair in build.titles.tables]
    pages = max(ceil(len(questions) / QUESTIONS_PER_PAGE), 1)
    start = (min(number, pages) - 1) * QUESTIONS_PER_PAGE
    return page(
        request,
        "disagreements",
        problem=problem,
        labeller=labeller,
        questions=list(map(Opinions, questions[start : start + QUESTIONS_PER_PAGE])),
        number=min(number, pages),
        pages=pages,
    )


def _labellers_page(
    request: Request,
    maintainer: Labeller,
    invitation: Invitation | None = None,
    problem: Problem | None = None,
) -> Response:
    return page(
        request,
        "labellers",
        problem=problem,
        labeller=maintainer,
        everyone=labellers_of(request).everyone(),
        invitation=invitation,
        next_key=new_invitation_key(),
        listed=settings_of(request).maintainers,
    )
