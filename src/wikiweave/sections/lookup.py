"""What a title is called in another wiki, and what else it is called in its own."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.errors import InputError, require_at_least
from wikiweave.languages import title_key
from wikiweave.progress import log
from wikiweave.sections.results import Lookup, alignment_table, look_up, synonym_table
from wikiweave.sections.settings import PAPER, Settings
from wikiweave.workspace.folder import Workspace, open_workspace
from wikiweave.workspace.pairs import Pair, pair_of
from wikiweave.workspace.table import Table


def lookup_titles(
    titles: str | Sequence[str], source: str, target: str, workspace: str | Path, *, top: int = 5
) -> list[Lookup]:
    """One result per title, in order. A title that the corpus never saw is ranked on the spot."""
    ws = open_workspace(workspace)
    table = alignment_table(ws, source, target)
    return answers_from(ws, table, pair_of(table.shard), titles, top)


def find_synonyms(
    titles: str | Sequence[str], lang: str, workspace: str | Path, *, top: int = 5
) -> list[Lookup]:
    """For each title, the others of the same wiki that are likeliest to mean the same."""
    ws = open_workspace(workspace)
    table = synonym_table(ws, lang)
    return answers_from(ws, table, (table.shard, table.shard), titles, top)


def answers_from(
    ws: Workspace, table: Table, pair: Pair, titles: str | Sequence[str], top: int
) -> list[Lookup]:
    require_at_least(1, top=top)
    found = look_up(table, [titles] if isinstance(titles, str) else titles, top)
    # Such a title has at most its labels in the table.
    unranked = [f.title for f in found if all(c.probability == 1 for c in f.candidates)]
    unranked = [title for title in unranked if title_key(title)]
    if any(not f.candidates for f in found) and Settings.of(ws).preset == PAPER:
        log.info("The paper's method ranks only common titles, against those that co-occur.")
    if not unranked or not _lacks_any(ws.table("titles", pair[0]), unranked):
        return found
    from wikiweave.sections.on_demand import LiveRanker

    try:
        ranked = LiveRanker(ws, table, pair, unranked).unseen_candidates()
    except InputError as error:
        log.warning("Titles that the corpus never saw get no candidates. %s", error)
        return found
    completed = []
    for result in found:
        labelled = {title_key(candidate.title) for candidate in result.candidates}
        guesses = ranked.get(title_key(result.title), [])
        guesses = [guess for guess in guesses if title_key(guess.title) not in labelled]
        completed.append(Lookup.of(result.title, [*result.candidates, *guesses][:top]))
    return completed


def _lacks_any(titles: Table, asked: Sequence[str]) -> bool:
    keys = pa.array({title_key(title) for title in asked}, pa.string())
    return len(titles.read(["key"], pc.field("key").isin(keys))) < len(keys)
