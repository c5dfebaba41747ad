"""Our own routes for labelling."""

import pathlib
from dataclasses import dataclass, replace
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Path, Response
from pydantic import BaseModel, ConfigDict

from wikiweave.languages import title_key
from wikiweave.sections.labels.exporting import write_labels
from wikiweave.sections.labels.judgements import Judgement, Verdict, checked_name
from wikiweave.sections.labels.labellers import Labeller
from wikiweave.sections.labels.maintaining import disagreements_in
from wikiweave.sections.titles.label_queue import Question
from wikiweave.web.access import api_labeller
from wikiweave.web.limits import MAX_ID
from wikiweave.web.routes.fields import OptionalTarget, Source
from wikiweave.web.service import CurrentBuild

router = APIRouter(prefix="/api/v1/labels", tags=["labels"], dependencies=[Depends(api_labeller)])
Caller = Annotated[Labeller, Depends(api_labeller)]


class Answer(BaseModel):
    """With one language on both sides, `target_titles` is the title that is compared."""

    model_config = ConfigDict(extra="forbid")

    source_lang: str
    source_title: str
    target_lang: str
    target_titles: tuple[str, ...] = ()
    verdict: Verdict = "translation"
    labeller: str
    settles: bool = False


@dataclass(frozen=True)
class NextQuestion:
    question: Question | None


@dataclass(frozen=True)
class Disagreements:
    disagreements: list[list[Judgement]]


@router.get("/next")
def next_question(
    build: CurrentBuild,
    caller: Caller,
    labeller: str,
    source: Source,
    target: OptionalTarget = None,
) -> NextQuestion:
    """What to label next. Without `to`, two titles that may be synonyms."""
    pair = build.titles.pair(source, target)
    build.opinions.refresh()
    return NextQuestion(build.queue.next(pair, _acting_as(caller, labeller).voter))


@router.post("", status_code=201)
def add(build: CurrentBuild, caller: Caller, answer: Answer) -> Judgement:
    """The label is on disk, and counts, when this answers."""
    if answer.settles and not caller.is_maintainer:
        raise HTTPException(403, "Only a maintainer may settle a question.")
    return build.add_label(Judgement(**answer.model_dump()), _acting_as(caller, answer.labeller))


@router.delete("/{number}")
def undo(
    build: CurrentBuild,
    caller: Caller,
    number: Annotated[int, Path(gt=0, lt=MAX_ID)],
    labeller: str,
) -> Judgement:
    """Take back one of your own labels. Its question is asked again."""
    return build.undo_label(number, _acting_as(caller, labeller))


@router.get("/disagreements")
def disagreements(build: CurrentBuild) -> Disagreements:
    """For each unsettled question that labellers differ on, everyone's latest answer."""
    return Disagreements(disagreements_in(build.labels))


@router.get("/export", response_class=Response)
def export(build: CurrentBuild) -> Response:
    """The table that `labels export` writes."""
    with TemporaryDirectory() as folder:
        write_labels(build.labels, file := pathlib.Path(folder) / "labels.tsv")
        headers = {"Content-Disposition": f"attachment; filename={file.name}"}
        return Response(file.read_bytes(), headers=headers, media_type="text/tab-separated-values")


def _acting_as(caller: Labeller, name: str) -> Labeller:
    if not caller.account:
        return replace(caller, name=checked_name(name))
    if title_key(name) != title_key(caller.name):
        raise HTTPException(403, f"You are signed in as {caller.name}, so give that `labeller`.")
    return caller
