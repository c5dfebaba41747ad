"""What a new corpus loses of the one that is served."""

from collections.abc import Iterator, Sequence

from wikiweave.corpus.excerpts import excerpt_of
from wikiweave.corpus.info import describe_language
from wikiweave.engine.local import Engine
from wikiweave.engine.sql import Query
from wikiweave.errors import StorageError, first_few
from wikiweave.workspace.folder import Workspace

# A wiki's next dump is seldom smaller at all. A few rows are a large share only of a toy wiki.
MAX_LOST_SHARE = 0.2
MAX_LOST_ANYWAY = 4
_COUNTS = {
    "articles": "articles",
    "articles_with_concept": "articles with a concept",
    "sections": "sections",
    "resolved_links": "resolved links",
}


def large_losses(served: Workspace, new: Workspace, engine: Engine) -> str:
    """A sentence on each wiki of both builds that loses much, or an empty text."""
    both = [lang for lang in new.languages if lang in served.languages]
    changed = [lang for lang in both if served.table("summary", lang) != new.table("summary", lang)]
    if not changed:
        return ""
    try:
        before = dict(_counts(served, engine, both))
        # An excerpt's size depends on its sample and its route. The wikis that it serves show
        # whether it has lost their subjects.
        exempt = {lang for lang in both if excerpt_of(served, lang) and excerpt_of(new, lang)}
    except StorageError:
        # This build may be the one that repairs it.
        return ""
    after, losses = dict(_counts(new, engine, both)), dict[str, str]()
    for (lang, name), had in before.items():
        has = after.get((lang, name), 0)
        if lang not in exempt and had - has > max(MAX_LOST_SHARE * had, MAX_LOST_ANYWAY):
            losses.setdefault(lang, f"{lang} keeps {has:,} of its {had:,} {name}")
    return f"In the new build, {first_few(list(losses.values()))}." if losses else ""


def _counts(
    ws: Workspace, engine: Engine, languages: Sequence[str]
) -> Iterator[tuple[tuple[str, str], int]]:
    for lang in languages:
        info = describe_language(ws, lang)
        yield from (((lang, name), getattr(info, field)) for field, name in _COUNTS.items())
    # Concept ids of another kind leave a wiki its concepts, but none in common with the others.
    views = {n: [ws.table(n, lang) for lang in languages] for n in ("articles", "concepts")}
    for row in engine.collect(Query("corpus/sql/shared_subjects_by_wiki.sql", views)).to_pylist():
        yield (row["lang"], "subjects in common with other wikis"), row["subjects"]
