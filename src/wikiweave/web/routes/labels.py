"""Our own routes for labelling."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel, ConfigDict

from wikiweave.sections.labels.exchange import disagreements_in, write_labels
from wikiweave.sections.labels.judgements import Judgement, Verdict, checked_name
from wikiweave.sections.titles.label_queue import Question
from wikiweave.web.guards import require_labelling
from wikiweave.web.routes.fields import OptionalTarget, Source
from wikiweave.web.service import CurrentBuild

router = APIRouter(
    prefix="/api/v1/labels", tags=["labels"], dependencies=[Depends(require_labelling)]
)


class Answer(BaseModel):
    """With one language on both sides, `target_titles` is the title that is compared."""

    model_config = ConfigDict(extra="forbid")

    source_lang: str
    source_title: str
    target_lang: str
    target_titles: tuple[str, ...] = ()
    verdict: Verdict = "translation"
    labeller: str


@dataclass(frozen=True)
class NextQuestion:
    question: Question | None


@dataclass(frozen=True)
class Disagreements:
    disagreements: list[list[Judgement]]


@router.get("/next")
def next_question(
    build: CurrentBuild, labeller: str, source: Source, target: OptionalTarget = None
) -> NextQuestion:
    """What to label next. Without `to`, two titles that may be synonyms."""
    return NextQuestion(build.queue.next(build.titles.pair(source, target), checked_name(labeller)))


@router.post("", status_code=201)
def add(build: CurrentBuild, answer: Answer) -> Judgement:
    """The label is on disk when this answers."""
    for lang in (answer.source_lang, answer.target_lang):
        build.ws.language(lang)
    return build.labels.add([Judgement(**answer.model_dump())])[0]


@router.delete("/{number}")
def undo(build: CurrentBuild, number: int, labeller: str) -> Judgement:
    """Take back one of your own labels. Its question is asked again."""
    undone = build.labels.undo(number, checked_name(labeller))
    build.queue.ask_again(undone)
    return undone


@router.get("/disagreements")
def disagreements(build: CurrentBuild) -> Disagreements:
    """For each question that labellers differ on, everyone's latest answer."""
    return Disagreements(disagreements_in(build.labels))


@router.get("/export", response_class=Response)
def export(build: CurrentBuild) -> Response:
    """The table that `labels export` writes."""
    with TemporaryDirectory() as folder:
        write_labels(build.labels, file := Path(folder) / "labels.tsv")
        headers = {"Content-Disposition": f"attachment; filename={file.name}"}
        return Response(file.read_bytes(), headers=headers, media_type="text/tab-separated-values")
