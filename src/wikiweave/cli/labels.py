"""`labels …`"""

from pathlib import Path

from cyclopts import App

import wikiweave
from wikiweave.cli.options import JsonFlag, WorkspaceFlag
from wikiweave.cli.printing import print_json
from wikiweave.progress import log

app = App(name="labels", help="The labels that editors give in `serve`.")


@app.command
def export(*, workspace: WorkspaceFlag, out: Path, as_json: JsonFlag = False) -> None:
    """Write each labeller's latest answers as a table that is safe to open in a spreadsheet.

    Parameters
    ----------
    out
        The tab-separated file to write.
    """
    rows = wikiweave.export_labels(workspace, out)
    print_json({"file": out, "rows": rows}) if as_json else print(f"Wrote {rows:,} rows to {out}")


@app.command(name="import")
def import_(
    file: Path,
    /,
    *,
    workspace: WorkspaceFlag,
    labeller: str | None = None,
    as_json: JsonFlag = False,
) -> None:
    """Add a table's labels. The next `sections align` uses them.

    Parameters
    ----------
    file
        A table with source_lang, source_title, target_lang and target_title, and optionally
        verdict, labeller and time.
    labeller
        Who gave the rows that name no one. By default the file's name.
    """
    result = wikiweave.import_labels(file, workspace, labeller=labeller)
    summary = f"Labels added: {result.added:,}. There already: {result.already_there:,}."
    print_json(result) if as_json else print(summary)
    if result.added:
        log.info("They take effect at the next `wikiweave sections align -w %s`.", workspace)


@app.command
def disagreements(*, workspace: WorkspaceFlag, as_json: JsonFlag = False) -> None:
    """List the questions that labellers differ on."""
    found = wikiweave.label_disagreements(workspace)
    for judgements in found:
        print_json({"judgements": judgements}) if as_json else _print_question(judgements)
    if not found and not as_json:
        print("No disagreements.")


def _print_question(judgements: list["wikiweave.Judgement"]) -> None:
    first = judgements[0]
    other = f"= {first.target_titles[0]}" if first.is_about_synonyms else f"→ {first.target_lang}"
    print(f"{first.source_lang}: {first.source_title} {other}")
    for j in judgements:
        answer = " | ".join(j.target_titles) if j.verdict == "translation" else f"({j.verdict})"
        print(f"  {j.labeller}: {answer}")
