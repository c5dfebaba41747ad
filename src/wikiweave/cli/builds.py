"""`publish`, `remove` and `sections diff`."""

from typing import Annotated

from cyclopts import Parameter

import wikiweave
from wikiweave.cli.corpus import print_corpus
from wikiweave.cli.options import (
    EngineFlag,
    JobsFlag,
    JsonFlag,
    MasterFlag,
    MemoryFlag,
    NoPublishFlag,
    PairsFlag,
    WorkspaceFlag,
    listed,
)
from wikiweave.cli.printing import print_dumps, print_json, print_table
from wikiweave.errors import first_few


def publish(
    *,
    workspace: WorkspaceFlag,
    previous: Annotated[bool, Parameter(help="Go back to the previous build.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Switch readers to the build that --no-publish made, or back to the previous one."""
    result = wikiweave.publish_build(workspace, previous=previous)
    if as_json:
        print_json(result)
    else:
        languages = first_few(result.languages)
        print(f"Published {languages}, with {result.changed_tables:,} tables changed.")
        print_dumps(result.dumps)


def remove(
    *wikis: str,
    workspace: WorkspaceFlag,
    no_publish: NoPublishFlag = False,
    jobs: JobsFlag = None,
    memory: MemoryFlag = None,
    engine: EngineFlag = "duckdb",
    master: MasterFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Take wikis out of a workspace. Labels stay, and `publish --previous` undoes it.

    Parameters
    ----------
    wikis
        Their codes.
    """
    info = wikiweave.remove_wikis(
        wikis,
        workspace,
        publish=not no_publish,
        jobs=jobs,
        memory=memory,
        engine=engine,
        master=master,
    )
    print_json(info) if as_json else print_corpus(info, reasons=False)


def diff(
    *,
    workspace: WorkspaceFlag,
    pairs: PairsFlag = None,
    top: Annotated[int, Parameter(help="How many changed titles to list for each pair.")] = 10,
    as_json: JsonFlag = False,
) -> None:
    """Show what the unpublished build would change, or else what the current one changed."""
    changes = wikiweave.diff_builds(workspace, pairs=listed(pairs), top=top)
    if as_json:
        print_json(changes)
        return
    articles = ((lang, *counts) for lang, counts in changes.articles.items())
    print_table(("articles in", changes.before, changes.after), articles)
    for pair in changes.pairs:
        print(
            f"\n{pair.source_lang}-{pair.target_lang}, confident answers: {pair.added:,} added, "
            f"{pair.removed:,} removed, {pair.changed:,} changed, {pair.unchanged:,} unchanged"
        )
        if rows := [
            (c.title, c.articles, _shown(c.before), _shown(c.after)) for c in pair.commonest
        ]:
            print_table(("title", "articles", changes.before, changes.after), rows)
    if not changes.pairs:
        print("\nNo alignment has changed.")
    if changes.stale:
        print(f"\nOut of date, until `sections align` covers them: {first_few(changes.stale)}.")


def _shown(answer: "wikiweave.Candidate | None") -> str:
    return f"{answer.probability:.2f} {answer.title}" if answer else "none"
