"""What one build's alignments change of another's, for an operator to review."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.errors import InputError, require_at_least
from wikiweave.progress import progress
from wikiweave.sections.results import CONFIDENT_FROM, Candidate
from wikiweave.sections.stages.answers import SCHEMA
from wikiweave.workspace.builds import Builds
from wikiweave.workspace.folder import Workspace, open_workspace
from wikiweave.workspace.pairs import Pair, named_pairs, pair_of
from wikiweave.workspace.table import Table

_ANSWER = ["source_title", "source_articles", "target_title", "probability"]


@dataclass(frozen=True)
class TitleChange:
    title: str
    articles: int
    before: Candidate | None
    after: Candidate | None
    """The best candidate, if it is confident."""


@dataclass(frozen=True, kw_only=True)
class PairChanges:
    """The counts are of titles, by what happened to their confident answer."""

    source_lang: str
    target_lang: str
    added: int
    removed: int
    changed: int
    unchanged: int
    commonest: list[TitleChange]


@dataclass(frozen=True, kw_only=True)
class BuildChanges:
    before: str
    after: str
    """`previous`, `current` or `unpublished`."""
    articles: dict[str, tuple[int, int]]
    """By language, before and after."""
    pairs: list[PairChanges]
    """Those that were aligned anew, or dropped."""
    stale: list[str]
    """The pairs of the later build that were aligned before its corpus last changed."""


def diff_builds(
    workspace: str | Path, *, pairs: str | Sequence[str] | None = None, top: int = 10
) -> BuildChanges:
    """From the current build to the unpublished one, or else from the previous to the current."""
    require_at_least(0, top=top)
    builds = Builds.of(Path(workspace))
    if not (builds.unpublished or builds.previous):
        raise InputError(
            f"{open_workspace(workspace).root}: has only one build, so nothing has changed. "
            "Make another with --no-publish."
        )
    names = ("current", "unpublished") if builds.unpublished else ("previous", "current")
    old, new = (Workspace(builds.root, getattr(builds, name)) for name in names)
    languages = sorted({*old.languages, *new.languages})
    before, after = ({pair_of(t.shard): t for t in ws.tables("alignments")} for ws in (old, new))
    wanted = named_pairs(pairs, languages, builds.root) if pairs else sorted(before | after)
    differing, found = [pair for pair in wanted if before.get(pair) != after.get(pair)], []
    with progress("Comparing", len(differing)) as advance:
        for pair in differing:
            found.append(_pair_changes(pair, before.get(pair), after.get(pair), top))
            advance(1)
    stale = new.stale_tables(by_version=False)
    return BuildChanges(
        before=names[0],
        after=names[1],
        articles={lang: (_articles(old, lang), _articles(new, lang)) for lang in languages},
        pairs=found,
        stale=["-".join(pair) for pair in wanted if pair in after and after[pair].key in stale],
    )


def _articles(ws: Workspace, lang: str) -> int:
    return table.manifest.rows if (table := ws.find("articles", lang)) else 0


def _pair_changes(pair: Pair, before: Table | None, after: Table | None, top: int) -> PairChanges:
    both = _answers(before).join(
        _answers(after), "source_key", join_type="full outer", left_suffix="_before"
    )
    old, new = both["target_title_before"], both["target_title"]
    differing = both.filter(pc.not_equal(old, new).fill_null(True))
    title, articles = (pc.coalesce(differing[n], differing[f"{n}_before"]) for n in _ANSWER[:2])
    differing = differing.append_column("title", title).append_column("articles", articles)
    commonest = differing.sort_by([("articles", "descending"), ("title", "ascending")])[:top]
    return PairChanges(
        source_lang=pair[0],
        target_lang=pair[1],
        added=old.null_count,
        removed=new.null_count,
        changed=len(differing) - old.null_count - new.null_count,
        unchanged=len(both) - len(differing),
        commonest=[
            TitleChange(
                row["title"],
                row["articles"],
                _candidate(row["target_title_before"], row["probability_before"]),
                _candidate(row["target_title"], row["probability"]),
            )
            for row in commonest.to_pylist()
        ],
    )


def _answers(table: Table | None) -> pa.Table:
    columns = ["source_key", *_ANSWER]
    is_confident = (pc.field("rank") == 1) & (pc.field("probability") >= CONFIDENT_FROM)
    return table.read(columns, is_confident) if table else SCHEMA.empty_table().select(columns)


def _candidate(title: str | None, probability: float) -> Candidate | None:
    return None if title is None else Candidate(title, round(probability, 4))
