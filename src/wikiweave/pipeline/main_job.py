"""The main job: build, align, train and report."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from wikiweave.corpus.build import build_tables
from wikiweave.corpus.downloads.fetch import checked_date, checked_partners, fetch_wikis
from wikiweave.corpus.downloads.partners.choice import Partner, open_partners
from wikiweave.corpus.downloads.stored import DOWNLOADS
from wikiweave.corpus.excerpts import excerpt_of
from wikiweave.corpus.info import CorpusInfo, describe_corpus
from wikiweave.corpus.inputs import Inputs, Locations, find_inputs
from wikiweave.corpus.wikitext.template_rules import read_template_rules
from wikiweave.engine.choice import EngineName, open_engine
from wikiweave.errors import InputError
from wikiweave.languages import wiki_codes
from wikiweave.links.run_folder import LinkRun
from wikiweave.links.training.train import inputs_of, train_links
from wikiweave.pipeline.report.page import finished_runs, report_path, write_report
from wikiweave.progress import log
from wikiweave.sections.alignment.align import AlignedPair, align_tables
from wikiweave.sections.alignment.request import AlignRequest
from wikiweave.sections.settings import Inference, Preset
from wikiweave.vectors.encoders import NO_ENCODER
from wikiweave.vectors.models import check_model, model_location
from wikiweave.workspace.builds import Builds
from wikiweave.workspace.folder import Workspace


@dataclass(frozen=True, kw_only=True)
class RunResult:
    corpus: CorpusInfo
    pairs: list[AlignedPair]
    link_run: LinkRun | None
    report: Path


def run(
    inputs: Locations,
    workspace: str | Path,
    *,
    wikis: str | Sequence[str] = (),
    partners: str | Sequence[str] = (),
    date: str | None = None,
    mirror: str | None = None,
    api_url: str | None = None,
    contact: str | None = None,
    access_token: str | None = None,
    encoder: str | Path | None = None,
    labels: str | Path | None = None,
    preset: Preset | None = None,
    inference: Inference | None = None,
    link_model: str | Path | None = None,
    pairs: str | Sequence[str] | None = None,
    max_titles: int | None = None,
    lang: str | None = None,
    templates: str | Path | None = None,
    allow_partial: bool = False,
    replace: bool = False,
    publish: bool = True,
    jobs: int | None = None,
    memory: str | int | None = None,
    engine: EngineName = "duckdb",
    master: str | None = None,
) -> RunResult:
    """Build the corpus, align its titles, train `link_model` if given, and write the report.

    `wikis` and `partners` are downloaded first, as by `fetch_dumps`. Partners serve the wikis that
    the call names, or else those of the workspace. Whatever an earlier call finished is skipped.
    """
    named = [inputs] if isinstance(inputs, str | Path) else list(inputs)
    link_model = None if link_model is None else str(link_model)
    # Whatever can be refused is refused before hours of downloading and building.
    found = find_inputs(named, lang, templates) if named or not (wikis or partners) else Inputs()
    date, partners = checked_date(date), checked_partners(partners, wiki_codes(wikis), api_url)
    if templates:
        read_template_rules(templates)
    if link_model and not publish:
        raise InputError("Links train on a published corpus. Publish first, or drop --no-publish.")
    builds = Builds.of(Path(workspace))
    earlier = Workspace(builds.root, builds.start_of_update(publish))
    kept = [] if replace else earlier.languages
    whole = {*wiki_codes(wikis), *found.dumps_by_language()} - {e.lang for e in found.excerpts}
    kept_whole = {code for code in kept if not excerpt_of(earlier, code)}
    small = sorted(whole - {*partners} or kept_whole - {*partners})
    partners = _needed_partners(partners, small, whole | kept_whole)
    request = AlignRequest.of(
        earlier,
        sorted({*kept, *wiki_codes(wikis), *partners, *found.dumps_by_language()}),
        labels,
        encoder=encoder,
        preset=preset,
        inference=inference,
        pairs=pairs,
        max_titles=max_titles,
    )
    _check_new_models(earlier, request.settings.encoder if encoder else None, link_model)
    folder = Path(workspace) / DOWNLOADS
    with (
        open_engine(engine, master, jobs, memory) as runner,
        open_partners(
            partners,
            folder,
            date=date,
            mirror=mirror,
            api_url=api_url,
            contact=contact,
            access_token=access_token,
        ) as opened,
    ):
        if wikis:
            fetched = fetch_wikis(wikis, folder, date, mirror, contact, langlinks=bool(opened))
            found = find_inputs([*named, *(file.path for file in fetched)], lang, templates)
        excerpts = partial(_excerpts, opened, small, templates) if opened else None
        with runner.updating(workspace, create=True, publish=publish) as ws:
            build_tables(
                ws, runner, found, allow_partial=allow_partial, replace=replace, partners=excerpts
            )
            aligned = align_tables(ws, runner, request)
    link_run = None
    if link_model is not None:
        link_run = train_links(ws.root, link_model, _run_folder(ws, link_model), memory=memory)
    write_report(ws, publish, link_run)
    report = report_path(ws.root, publish)
    return RunResult(corpus=describe_corpus(ws), pairs=aligned, link_run=link_run, report=report)


def _needed_partners(partners: Sequence[str], small: Sequence[str], whole: set[str]) -> list[str]:
    if partners and not small:
        raise InputError(
            "--partners reads the articles on a smaller wiki's subjects, and there is no such "
            "wiki. Name one with --wikis, or give its dump."
        )
    for code in sorted(whole.intersection(partners)):
        log.warning("All of %s is here already, so no excerpt of it is downloaded.", code)
    return [code for code in partners if code not in whole]


def _excerpts(
    partners: Sequence[Partner], wikis: Sequence[str], templates: str | Path | None, ws: Workspace
) -> Inputs:
    return find_inputs([partner.fetch(ws, wikis).dump for partner in partners], None, templates)


def _check_new_models(ws: Workspace, encoder: str | None, link_model: str | None) -> None:
    """Checking takes seconds, so models that this workspace has already used are trusted."""
    used = {NO_ENCODER, ws.settings.get("encoder"), *(run.model for run in finished_runs(ws.root))}
    for model in (encoder, link_model):
        if model is not None and model_location(model) not in used:
            check_model(model)


def _run_folder(ws: Workspace, model: str) -> Path:
    name = re.sub(r"[^\w.-]", "_", Path(model_location(model)).name)
    return ws.root / "runs" / f"{name}-{inputs_of(ws, model)[:8]}"
