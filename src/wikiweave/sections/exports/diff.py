"""What one build's alignments change of another's, for an operator to review."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.errors import InputError, require_at_least
from wikiweave.progress import progress
from wikiweave.sections.alignment.guesses import stale_pairs
from wikiweave.sections.titles.answers import MIN_CONFIDENT, Candidate, Origin
from wikiweave.sections.titles.index import TitleIndex
from wikiweave.workspace.builds import Builds
from wikiweave.workspace.folder import Workspace, open_workspace
from wikiweave.workspace.pairs import Pair, named_pairs

_ANSWER = ["source_title", "source_articles", "target_title", "probability", "origin"]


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
    """Those that were aligned anew, labelled anew, or dropped."""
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
    before, after = (TitleIndex(ws, tables_in_memory=2) for ws in (old, new))
    aligned = [(a, b) for a, b in sorted(before.tables | after.tables) if a != b]
    wanted = named_pairs(pairs, languages, builds.root) if pairs else aligned
    differing = [pair for pair in wanted if _sources(before, pair) != _sources(after, pair)]
    found = []
    with progress("Comparing", len(differing)) as advance:
        for pair in differing:
            found.append(_pair_changes(pair, before, after, top))
            advance(1)
    return BuildChanges(
        before=names[0],
        after=names[1],
        articles={lang: (_articles(old, lang), _articles(new, lang)) for lang in languages},
        pairs=found,
        stale=stale_pairs(new, wanted),
    )


def _articles(ws: Workspace, lang: str) -> int:
    return table.manifest.rows if (table := ws.find("articles", lang)) else 0


def _pair_changes(pair: Pair, before: TitleIndex, after: TitleIndex, top: int) -> PairChanges:
    both = _answers(before, pair).join(
        _answers(after, pair), "source_key", join_type="full outer", left_suffix="_before"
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
                _candidate(*(row[f"{name}_before"] for name in _ANSWER[2:])),
                _candidate(*(row[name] for name in _ANSWER[2:])),
            )
            for row in commonest.to_pylist()
        ],
    )


def _sources(index: TitleIndex, pair: Pair) -> object:
    """What a pair's answers are made from."""
    return pair in index.tables and (index.tables[pair], index.labels(pair))


def _answers(index: TitleIndex, pair: Pair) -> pa.Table:
    best = index.table(pair, 1)[: None if pair in index.tables else 0]
    return best.filter(pc.field("probability") >= MIN_CONFIDENT).select(["source_key", *_ANSWER])


def _candidate(title: str | None, probability: float, origin: Origin) -> Candidate | None:
    return None if title is None else Candidate(title, probability, origin)
