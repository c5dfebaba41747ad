"""Taking wikis out of a workspace."""

from collections.abc import Sequence
from pathlib import Path

from wikiweave.corpus.build import build_tables
from wikiweave.corpus.info import CorpusInfo, describe_corpus
from wikiweave.corpus.inputs import Inputs
from wikiweave.engine.choice import EngineName, open_engine
from wikiweave.errors import InputError
from wikiweave.languages import wiki_codes
from wikiweave.pipeline.report.page import write_report
from wikiweave.sections.alignment.align import align_tables
from wikiweave.sections.alignment.request import AlignRequest
from wikiweave.sections.labels.database import LABEL_FILE
from wikiweave.sections.settings import AlignSettings
from wikiweave.workspace.pairs import pair_of


def remove_wikis(
    wikis: str | Sequence[str],
    workspace: str | Path,
    *,
    publish: bool = True,
    jobs: int | None = None,
    memory: str | int | None = None,
    engine: EngineName = "duckdb",
    master: str | None = None,
) -> CorpusInfo:
    """The corpus without these wikis. It needs no dumps, and labels stay.

    Pairs that used one of them as a pivot are ranked again. `publish_build(previous=True)` brings
    them back.
    """
    with (
        open_engine(engine, master, jobs, memory) as runner,
        runner.updating(workspace, publish=publish) as ws,
    ):
        removed, choices = wiki_codes(wikis), f"Choose from {', '.join(ws.languages)}."
        if not removed:
            raise InputError(f"No wiki was named. {choices}")
        if unknown := [code for code in removed if code not in ws.languages]:
            raise InputError(f"{ws.root}: has no language {unknown[0]!r}. {choices}")
        if set(removed) == set(ws.languages):
            raise InputError(
                f"{ws.root}: would have no wiki left. Delete the folder instead, once you have a "
                f"copy of any {LABEL_FILE} in it."
            )
        build_tables(ws, runner, Inputs(), removed=removed)
        if pairs := [pair_of(table.shard) for table in ws.tables("alignments")]:
            settings = AlignSettings().updated(**ws.settings)
            align_tables(ws, runner, AlignRequest(settings, pairs, labels=None))
    write_report(ws, publish)
    return describe_corpus(ws)
