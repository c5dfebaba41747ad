"""Dumps and concept tables become a workspace's corpus."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path

from wikiweave.corpus.concepts.excerpt_table import add_record
from wikiweave.corpus.concepts.source_tables import covering, empty_table, read_source
from wikiweave.corpus.concepts.sources import Source
from wikiweave.corpus.excerpts import excerpt_tables
from wikiweave.corpus.info import CorpusInfo, describe_corpus, describe_language
from wikiweave.corpus.inputs import Inputs, Locations, find_inputs
from wikiweave.corpus.losses import large_losses
from wikiweave.corpus.page_table import page_tables, parse_dumps
from wikiweave.corpus.sites.new_wikis import site_in
from wikiweave.corpus.sites.scripts import TWO_SCRIPT_WIKIS, in_one_script
from wikiweave.corpus.sites.site import is_known_wiki
from wikiweave.corpus.sites.titles import capitalised
from wikiweave.engine.choice import EngineName, open_engine
from wikiweave.engine.local import Engine
from wikiweave.engine.sql import Query, SqlStage, plan_query
from wikiweave.errors import InputError, first_few
from wikiweave.progress import log
from wikiweave.workspace.folder import Workspace, WorkspaceUpdate
from wikiweave.workspace.table import Table

WIKI_TABLES = ("page_list", "redirects", "page_props")
# The stages after a language's catalogue, in order, with the tables that each query reads.
STAGES = {
    "concepts": ("catalogue", "interlanguage"),
    "articles": ("pages", "catalogue", "concepts"),
    "sections": ("pages", "articles"),
    "targets": ("pages", "catalogue", "concepts"),
    "links": ("pages", "articles", "targets"),
    "summary": ("pages", "concepts", "articles", "sections", "targets", "links"),
}
_REPLACED = (
    "A wiki's new dumps or concept tables replace its earlier ones, so name all of them together."
)


def build_corpus(
    inputs: Locations,
    workspace: str | Path,
    *,
    lang: str | None = None,
    templates: str | Path | None = None,
    allow_partial: bool = False,
    replace: bool = False,
    publish: bool = True,
    jobs: int | None = None,
    memory: str | int | None = None,
    engine: EngineName = "duckdb",
    master: str | None = None,
) -> CorpusInfo:
    """Add dumps and concept tables to a workspace, which is created if need be.

    A language's new dumps, or new concept tables, take the place of its earlier ones. Other
    languages stay, unless `replace` is set. `templates` is a TOML file of rules for templates.
    A build that loses much of a served wiki is refused, unless it is held or `replace` is set.
    """
    with open_engine(engine, master, jobs, memory) as runner:
        found = find_inputs(inputs, lang, templates)
        with runner.updating(workspace, create=True, publish=publish) as ws:
            build_tables(ws, runner, found, allow_partial=allow_partial, replace=replace)
    return describe_corpus(ws)


def build_tables(
    ws: WorkspaceUpdate,
    engine: Engine,
    inputs: Inputs,
    *,
    allow_partial: bool = False,
    replace: bool = False,
    removed: Collection[str] = (),
    partners: Callable[[Workspace], Inputs] | None = None,
) -> None:
    """Add the inputs. `replace` removes every wiki that has no dump among them.

    `partners` returns excerpts to add as well, once it can see the other wikis' subjects.
    """
    dumps = inputs.dumps_by_language()
    if replace:
        names = ("articles", "langlinks", *WIKI_TABLES)
        removed = {table.shard for name in names for table in ws.tables(name)} - {*dumps, "none"}
    if removed:
        own = [table for table in ws.tables() if set(table.shard.split(".")) & set(removed)]
        ws.forget(*own, *ws.tables("interlanguage"))
    read = add_inputs(ws, engine, inputs, allow_partial)
    if partners:
        excerpts = partners(ws)
        excerpts.sources = inputs.sources
        add_inputs(ws, engine, excerpts, allow_partial)
    if removed and len(ws.languages) == 1:
        # With one wiki left, nothing would bring these up to date.
        stale = ws.stale_tables(by_version=False)
        ws.forget(*(table for table in ws.tables() if table.key in stale))
    _check_concepts(ws, read)
    if losses := large_losses(ws.served, ws, engine):
        log.warning("%s", losses) if replace or removed else ws.refuse_loss(losses, _REPLACED)


def add_inputs(
    ws: WorkspaceUpdate, engine: Engine, inputs: Inputs, allow_partial: bool = False
) -> dict[Source, Table]:
    """Bring the corpus tables up to date, unchecked. Return the table of each source."""
    dumps = inputs.dumps_by_language()
    languages = sorted({*ws.languages, *dumps})
    if not languages:
        first = inputs.sources[0]
        raise InputError(
            f"{first.file.location}: holds no articles, only {first.kind} rows, and no dump came "
            "with it. Also name a pages-articles dump."
        )
    read = {source: read_source(ws, engine, source, allow_partial) for source in inputs.sources}
    given = [table for table in read.values() if table.name == "sitelinks"]
    parse_dumps(ws, engine, dumps, allow_partial)
    # An excerpt's record lasts as long as its dump.
    ws.forget(*(table for table in excerpt_tables(ws) if table.shard in dumps))
    for record in inputs.excerpts:
        add_record(ws, record)
    sitelinks = {lang: _sitelinks_for(ws, given, lang) for lang in languages}
    engine.run_queries("Resolving links", list(_stages(ws, sitelinks)))
    in_use = {*given, *excerpt_tables(ws), *(t for tables in sitelinks.values() for t in tables)}
    for table in set(ws.tables("sitelinks")) - in_use - {empty_table(ws, "sitelinks")}:
        ws.forget(table)
    return read


def _stages(ws: WorkspaceUpdate, sitelinks: Mapping[str, Sequence[Table]]) -> Iterator[SqlStage]:
    for lang, tables in sitelinks.items():
        own = {name: [ws.find(name, lang) or empty_table(ws, name)] for name in WIKI_TABLES}
        views = {"pages": page_tables(ws, lang), "sitelinks": tables, **own}
        needs_capitals = not is_known_wiki(lang) and site_in(ws, lang).capitalises
        params = {"lang": lang, "needs_capitals": needs_capitals}
        yield plan_query(ws, lang, Query(_sql("catalogue"), views, params, [capitalised]))
    interlanguage = empty_table(ws, "sitelinks")
    if langlinks := [table for table in ws.tables("langlinks") if table.shard in sitelinks]:
        views = {"langlinks": langlinks, "catalogues": ws.tables("catalogue")}
        stage = plan_query(ws, "all", Query(_sql("interlanguage"), views))
        interlanguage = stage.table
        yield stage
    for lang in sitelinks:
        others = {"pages": page_tables(ws, lang), "interlanguage": [interlanguage]}
        for name, reads in STAGES.items():
            views = {view: others.get(view) or [ws.table(view, lang)] for view in reads}
            query = Query(_sql(name), views)
            if name == "targets":
                params = {"lang": lang, "two_scripts": lang in TWO_SCRIPT_WIKIS}
                query = Query(_sql(name), views, params, [in_one_script])
            yield plan_query(ws, lang, query)


def _sql(name: str) -> str:
    return f"corpus/sql/{name}.sql"


def _sitelinks_for(ws: WorkspaceUpdate, given: Sequence[Table], lang: str) -> list[Table]:
    """The new tables that know the language, or else those that it had, or else any that do.

    The concepts of excerpts add to these, and neither replace them nor are replaced.
    """
    excerpts = covering(excerpt_tables(ws), lang)
    kept = [table for table in covering(ws.tables("sitelinks"), lang) if table not in excerpts]
    earlier = ws.find("catalogue", lang)
    used = earlier.manifest.recipe.inputs if earlier and earlier.is_complete() else []
    chosen = covering(given, lang) or [table for table in kept if table.id in used] or kept
    return sorted([*chosen, *excerpts], key=lambda table: table.id) or [
        empty_table(ws, "sitelinks")
    ]


def _check_concepts(ws: WorkspaceUpdate, read: Mapping[Source, Table]) -> None:
    without = [
        lang for lang in ws.languages if not describe_language(ws, lang).articles_with_concept
    ]
    matched = set(ws.languages) - set(without)
    for source, table in read.items():
        location, rows = source.file.location, table.manifest.rows
        if source.lang and source.lang not in ws.languages:
            log.warning("%s: is kept for when a dump of %s is added.", location, source.lang)
        elif not source.lang and not any(covering([table], lang) for lang in matched):
            raise InputError(
                f"{location}: no row of {rows:,} matches an article in "
                f"{first_few(ws.languages)}. Check that it has those languages, and their "
                "articles' titles."
            )
        elif rows and source.kind in ("page_props", "langlinks") and source.lang in without:
            raise InputError(
                f"{location}: no row of {rows:,} matches an article in {source.lang}. "
                "Use the table of the same wiki and run as the dump."
            )
    if without:
        log.warning(
            "No article in %s has a concept. To match articles across languages and resolve "
            "links, add the wiki's page_props table, or one with concept, lang and title.",
            first_few(without),
        )
