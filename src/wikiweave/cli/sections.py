"""`sections …`"""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import App, Parameter

import wikiweave
from wikiweave.cli import advice, builds, worklist
from wikiweave.cli.options import (
    DeviceFlag,
    EncoderFlag,
    EngineFlag,
    InferenceFlag,
    JobsFlag,
    JsonFlag,
    KeptPairsFlag,
    LabelsFlag,
    MasterFlag,
    MaxTitlesFlag,
    MemoryFlag,
    NoPublishFlag,
    PairsFlag,
    PresetFlag,
    WorkspaceFlag,
    listed,
)
from wikiweave.cli.printing import counted, print_json, print_table
from wikiweave.cli.section_printing import print_evaluation, print_lookups
from wikiweave.errors import InputError

app = App(name="sections", help="Align section titles across languages.")
app.command(advice.compare)
app.command(advice.recommend)
app.command(worklist.worklist)
app.command(builds.diff)

TopFlag = Annotated[int, Parameter(help="How many candidates to list. The best 20 are kept.")]
UnpublishedFlag = Annotated[bool, Parameter(help="Read the build that --no-publish made.")]
TitleFileFlag = Annotated[
    Path | None, Parameter(name="--input", help="A file with a title on each line.")
]


@app.command
def align(
    *,
    workspace: WorkspaceFlag,
    encoder: EncoderFlag = None,
    labels: LabelsFlag = None,
    preset: PresetFlag = None,
    inference: InferenceFlag = None,
    pairs: KeptPairsFlag = None,
    max_titles: MaxTitlesFlag = None,
    no_publish: NoPublishFlag = False,
    jobs: JobsFlag = None,
    memory: MemoryFlag = None,
    engine: EngineFlag = "duckdb",
    master: MasterFlag = None,
    device: DeviceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Rank each title's counterparts in every other language."""
    wikiweave.use_device(device)
    aligned = wikiweave.align_sections(
        workspace,
        encoder=encoder,
        labels=labels,
        preset=preset,
        inference=inference,
        pairs=listed(pairs),
        max_titles=max_titles,
        publish=not no_publish,
        jobs=jobs,
        memory=memory,
        engine=engine,
        master=master,
    )
    print_json({"pairs": aligned}) if as_json else print_aligned(aligned)


def print_aligned(pairs: list["wikiweave.AlignedPair"]) -> None:
    titles = sum(dict(sorted((pair.source_lang, pair.titles) for pair in pairs)).values())
    print(f"Aligned {titles:,} section titles in {len(pairs)} language pairs.")


@app.command
def lookup(
    *titles: str,
    source: Annotated[str, Parameter(name="--from")],
    target: Annotated[str, Parameter(name="--to")],
    workspace: WorkspaceFlag,
    top: TopFlag = 5,
    file: TitleFileFlag = None,
    explain: bool = False,
    as_json: JsonFlag = False,
) -> None:
    """Show what section titles are called in another wiki.

    Parameters
    ----------
    titles
        Section titles, in any letter case.
    source
        The titles' language.
    target
        The language to find them in.
    explain
        Show the evidence: shared articles, the strongest features and the pivots.
    """
    find = wikiweave.explain_titles if explain else wikiweave.lookup_titles
    print_lookups(find(_asked(titles, file), source, target, workspace, top=top), as_json)


@app.command
def synonyms(
    *titles: str,
    lang: str,
    workspace: WorkspaceFlag,
    top: TopFlag = 5,
    file: TitleFileFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Show the titles that mean the same in one wiki.

    Parameters
    ----------
    titles
        Section titles, in any letter case.
    lang
        The wiki.
    """
    print_lookups(wikiweave.find_synonyms(_asked(titles, file), lang, workspace, top=top), as_json)


@app.command
def roles(*, lang: str, workspace: WorkspaceFlag, as_json: JsonFlag = False) -> None:
    """List a wiki's titles for references, notes, see also, external links and further reading.

    Parameters
    ----------
    lang
        The wiki.
    """
    found = wikiweave.section_roles(lang, workspace)
    if as_json:
        for appendix in found:
            print_json(appendix)
    elif found:
        rows = (
            (each.title, each.role, min(each.probability, 0.99), each.articles) for each in found
        )
        print_table(("title", "role", "probability", "articles"), rows, digits=2)
    else:
        print("None of this wiki's titles is an appendix.")


def _asked(titles: tuple[str, ...], file: Path | None) -> list[str]:
    from wikiweave.tabular import read_lines

    if not titles and file is None:
        raise InputError("No title was given. Name one or more, or pass --input FILE.")
    return [*titles, *(read_lines(file) if file else [])]


@app.command
def clusters(
    title: str | None = None,
    /,
    *,
    workspace: WorkspaceFlag,
    lang: str | None = None,
    as_json: JsonFlag = False,
) -> None:
    """List the groups of titles that mean the same in all languages, commonest first.

    Parameters
    ----------
    title
        Only the groups that hold this title.
    lang
        Only the groups with a title of this wiki.
    """
    found = wikiweave.title_clusters(workspace, title=title, lang=lang)
    for cluster in found:
        named = (f"{code}: {' | '.join(titles)}" for code, titles in cluster.titles.items())
        print_json(cluster) if as_json else print(*named, sep="   ")
    if not found and not as_json:
        print("No such cluster.")


@app.command
def features(*, workspace: WorkspaceFlag, as_json: JsonFlag = False) -> None:
    """Show how much each feature matters to the workspace's classifiers."""
    importances = wikiweave.feature_importances(workspace)
    if as_json:
        print_json(importances)
        return
    rows = ((kind, *row) for kind, shares in importances.items() for row in shares.items())
    print_table(("classifier", "feature", "share of gain"), rows)


@app.command
def evaluate(
    labels: Path,
    /,
    *,
    workspace: WorkspaceFlag,
    lexicon: Path | None = None,
    predictions: Path | None = None,
    min_articles: int = 3,
    unpublished: UnpublishedFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Score the ranker against labels, never training on the query's source language.

    Parameters
    ----------
    labels
        A table with source_lang, source_title, target_lang and target_title.
    lexicon
        A table with lang, title and frequency_band, so that labels outside the corpus train too.
    predictions
        Another system's answers, to score on the same queries: in the same columns, or as
        cxserver's SQLite table.
    min_articles
        Score only titles that head this many articles.
    """
    result = wikiweave.evaluate_sections(
        labels,
        workspace,
        lexicon=lexicon,
        predictions=predictions,
        min_articles=min_articles,
        unpublished=unpublished,
    )
    print_json(result) if as_json else print_evaluation(result)


@app.command
def export(
    *,
    workspace: WorkspaceFlag,
    out: Path,
    format: Literal["tsv", "cxserver", "mysql", "vectors"] = "tsv",
    top: int = 5,
    min_probability: float = 0.0,
    merge: bool = False,
    unpublished: UnpublishedFlag = False,
    as_json: JsonFlag = False,
) -> None:
    """Write the alignments as a table for other tools.

    Parameters
    ----------
    out
        The file to write.
    format
        `tsv` lists candidates. `cxserver` is the SQLite table that cxserver loads, and `mysql` is
        that table as SQL. `vectors` gives each title's cross-lingual vector, as Parquet if the
        file's name ends in .parquet.
    top
        How many candidates to keep for each title, up to 20.
    min_probability
        Leave out weaker candidates.
    merge
        Keep the rows that people made in the cxserver table at --out.
    """
    rows = wikiweave.export_alignments(
        workspace,
        out,
        format=format,
        top=top,
        min_probability=min_probability,
        merge=merge,
        unpublished=unpublished,
    )
    print_json({"file": out, "rows": rows}) if as_json else print(f"Wrote {rows:,} rows to {out}")


@app.command
def corpus(
    *,
    workspace: WorkspaceFlag,
    out: Path,
    pairs: PairsFlag = None,
    min_probability: float = 0.5,
    jobs: JobsFlag = None,
    memory: MemoryFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Write the texts of all matched sections as a comparable corpus.

    Parameters
    ----------
    out
        The Parquet file to write.
    min_probability
        Leave out less certain matches.
    """
    result = wikiweave.export_section_corpus(
        workspace,
        out,
        pairs=listed(pairs),
        min_probability=min_probability,
        jobs=jobs,
        memory=memory,
    )
    if as_json:
        print_json(result)
        return
    print(f"Wrote {sum(result.rows.values()):,} pairs of sections to {out}")
    if result.dropped:
        print(f"Left out: {counted(result.dropped)}")
