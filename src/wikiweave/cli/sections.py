"""`sections …`"""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import App, Parameter

import wikiweave
from wikiweave.cli.options import (
    EncoderFlag,
    EngineFlag,
    JobsFlag,
    JsonFlag,
    PairsFlag,
    WorkspaceFlag,
    listed,
)
from wikiweave.cli.printing import counted, print_json, print_table
from wikiweave.errors import InputError

app = App(name="sections", help="Align section titles across languages.")


@app.command
def align(
    *,
    workspace: WorkspaceFlag,
    encoder: EncoderFlag = None,
    pairs: PairsFlag = None,
    jobs: JobsFlag = None,
    engine: EngineFlag = "duckdb",
    as_json: JsonFlag = False,
) -> None:
    """Rank each title's counterparts in every other language."""
    aligned = wikiweave.align_sections(workspace, encoder=encoder, pairs=listed(pairs), jobs=jobs)
    print_json({"pairs": aligned}) if as_json else print_aligned(aligned)


def print_aligned(pairs: list["wikiweave.AlignedPair"]) -> None:
    titles = sum({pair.source_lang: pair.titles for pair in pairs}.values())
    print(f"Aligned {titles:,} section titles in {len(pairs)} language pairs.")


@app.command
def lookup(
    *titles: str,
    source: Annotated[str, Parameter(name="--from")],
    target: Annotated[str, Parameter(name="--to")],
    workspace: WorkspaceFlag,
    top: int = 5,
    file: Annotated[Path | None, Parameter(name="--input")] = None,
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
    top
        How many candidates to list, up to 20.
    file
        A file with a title on each line.
    """
    from wikiweave.tabular import read_lines

    if not titles and file is None:
        raise InputError("No title was given. Name one or more, or pass --input FILE.")
    asked = [*titles, *(read_lines(file) if file else [])]
    for result in wikiweave.lookup_titles(asked, source, target, workspace, top=top):
        if as_json:
            print_json(result)
        elif not result.candidates:
            print(f"{result.title}  (no candidates: not a section title of this {source} corpus)")
        else:
            print(result.title + ("" if result.confident else "  (no confident match)"))
            for candidate in result.candidates:
                print(f"  {candidate.probability:.2f}  {candidate.title}")


@app.command
def evaluate(
    labels: Path,
    /,
    *,
    workspace: WorkspaceFlag,
    lexicon: Path | None = None,
    min_articles: int = 3,
    as_json: JsonFlag = False,
) -> None:
    """Score the ranker against labels, never training on the query's source language.

    Parameters
    ----------
    labels
        A table with source_lang, source_title, target_lang and target_title.
    lexicon
        A table with lang, title and frequency_band, so that labels outside the corpus train too.
    min_articles
        Score only titles that head this many articles.
    """
    result = wikiweave.evaluate_sections(
        labels, workspace, lexicon=lexicon, min_articles=min_articles
    )
    if as_json:
        print_json(result)
        return
    print_table(
        ("pair", "queries", "hit@1", "95% interval", "hit@3", "hit@5", "MRR", "coverage", "ECE"),
        (
            (
                *(pair, s.queries, s.hit_at_1, "{:.2f} to {:.2f}".format(*s.hit_at_1_interval)),
                *(s.hit_at_3, s.hit_at_5, s.mrr, s.coverage, s.calibration_error),
            )
            for pair, s in {**result.pairs, "all": result.overall}.items()
        ),
    )
    print("", *(f"Ranker for {lang}: {how}" for lang, how in result.rankers.items()), sep="\n")
    if result.unscored:
        print(f"Not scored: {counted(result.unscored)}")


@app.command
def export(
    *,
    workspace: WorkspaceFlag,
    out: Path,
    format: Literal["tsv"] = "tsv",
    top: int = 5,
    min_probability: float = 0.0,
    as_json: JsonFlag = False,
) -> None:
    """Write the alignments as a table for other tools.

    Parameters
    ----------
    out
        The file to write.
    format
        The file's format.
    top
        How many candidates to keep for each title, up to 20.
    min_probability
        Leave out weaker candidates.
    """
    rows = wikiweave.export_alignments(
        workspace, out, format=format, top=top, min_probability=min_probability
    )
    print_json({"file": out, "rows": rows}) if as_json else print(f"Wrote {rows:,} rows to {out}")
