"""Dumps and concept tables become a workspace's corpus."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from wikiweave.corpus.concepts.sitelinks import covering, no_sitelinks, read_sitelinks
from wikiweave.corpus.info import CorpusInfo, describe_corpus, describe_language
from wikiweave.corpus.inputs import Inputs, Locations, find_inputs
from wikiweave.corpus.page_table import page_tables, parse_dumps
from wikiweave.corpus.sites.site import known_wiki
from wikiweave.engine.local import Engine
from wikiweave.engine.sql import Query, SqlStage, plan_query
from wikiweave.errors import InputError
from wikiweave.progress import log
from wikiweave.workspace.folder import WorkspaceUpdate, update_workspace
from wikiweave.workspace.table import Table

# Each stage of one language, in order, with the tables that its query reads.
STAGES = {
    "concepts": ("sitelinks",),
    "articles": ("pages", "concepts"),
    "sections": ("pages", "articles"),
    "targets": ("pages", "concepts"),
    "links": ("pages", "articles", "targets"),
    "summary": ("pages", "concepts", "articles", "sections", "targets", "links"),
}


def build_corpus(
    inputs: Locations,
    workspace: str | Path,
    *,
    lang: str | None = None,
    allow_partial: bool = False,
    replace: bool = False,
    jobs: int | None = None,
) -> CorpusInfo:
    """Add dumps and concept tables to a workspace, which is created if need be.

    A language's new dumps, or new concept tables, take the place of its earlier ones. Other
    languages stay, unless `replace` is set.
    """
    engine = Engine(jobs)
    found = find_inputs(inputs, lang and known_wiki(lang))
    with update_workspace(workspace, create=True) as ws:
        build_tables(ws, engine, found, allow_partial=allow_partial, replace=replace)
    return describe_corpus(ws)


def build_tables(
    ws: WorkspaceUpdate, engine: Engine, inputs: Inputs, *, allow_partial: bool, replace: bool
) -> None:
    if replace:
        for table in ws.tables():
            ws.forget(table)
    dumps = inputs.dumps_by_language()
    languages = sorted({*ws.languages, *dumps})
    if not languages:
        raise InputError(
            f"{inputs.concept_tables[0].location}: is a concept table, and no dump came with it. "
            "Also name a pages-articles dump."
        )
    given = [read_sitelinks(ws, file) for file in inputs.concept_tables]
    sources = {lang: _concept_sources(ws, given, lang) for lang in languages}
    parse_dumps(ws, engine, dumps, allow_partial)
    stages = [stage for lang in languages for stage in _stages(ws, lang, sources[lang])]
    engine.run_queries("Resolving links", stages)
    in_use = {*given, *(table for tables in sources.values() for table in tables)}
    for table in set(ws.tables("sitelinks")) - in_use:
        ws.forget(table)
    _check_concepts(ws, inputs, given)


def _stages(ws: WorkspaceUpdate, lang: str, sitelinks: Sequence[Table]) -> Iterator[SqlStage]:
    tables = {"sitelinks": sitelinks, "pages": page_tables(ws, lang)}
    for name, reads in STAGES.items():
        params = {"lang": lang} if "sitelinks" in reads else {}
        query = Query(f"corpus/sql/{name}.sql", {view: tables[view] for view in reads}, params)
        stage = plan_query(ws, name, lang, query)
        tables[name] = [stage.table]
        yield stage


def _concept_sources(ws: WorkspaceUpdate, given: Sequence[Table], lang: str) -> list[Table]:
    """The new tables that know the language, or else those that it had, or else any that do."""
    kept = covering(ws.tables("sitelinks"), lang)
    earlier = ws.find("concepts", lang)
    used = earlier.manifest.recipe.inputs if earlier and earlier.is_complete() else []
    chosen = covering(given, lang) or [table for table in kept if table.id in used] or kept
    return sorted(chosen, key=lambda table: table.id) or [no_sitelinks(ws)]


def _check_concepts(ws: WorkspaceUpdate, inputs: Inputs, given: Sequence[Table]) -> None:
    without = [
        lang for lang in ws.languages if not describe_language(ws, lang).articles_with_concept
    ]
    for file, table in zip(inputs.concept_tables, given, strict=True):
        if not any(covering([table], lang) for lang in ws.languages if lang not in without):
            raise InputError(
                f"{file.location}: none of its {table.manifest.rows:,} rows matches an article in "
                f"{', '.join(ws.languages)}. Check that its lang column holds those codes, and "
                "its title column the articles' titles."
            )
    if without:
        log.warning(
            "No article in %s has a concept. To match articles across languages and resolve "
            "links, add a table with the columns concept, lang and title.",
            ", ".join(without),
        )
