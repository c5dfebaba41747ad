"""`labels …`"""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import App, Parameter

import wikiweave
from wikiweave.cli.options import JsonFlag, UrlFlag, WorkspaceFlag
from wikiweave.cli.printing import print_json, print_table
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
    """Add a table's labels, or the rows of cxserver's table that translators made.

    Parameters
    ----------
    file
        A table with source_lang, source_title, target_lang and target_title, and optionally
        verdict, labeller and time. Or cxserver's SQLite file.
    labeller
        Who gave the rows that name no one. By default the file's name.
    """
    result = wikiweave.import_labels(file, workspace, labeller=labeller)
    summary = f"Labels added: {result.added:,}. There already: {result.already_there:,}."
    print_json(result) if as_json else print(summary)
    for reason, count in result.left_out.items():
        log.warning("Left out (%s): %s.", f"{count:,}", reason)


@app.command
def backup(*, workspace: WorkspaceFlag, out: Path, as_json: JsonFlag = False) -> None:
    """Copy the label file, with its history and accounts. People may go on labelling.

    Parameters
    ----------
    out
        The file to write. To restore it, stop the server and copy it to WS/labels.sqlite.
    """
    rows = wikiweave.backup_labels(workspace, out)
    print_json({"file": out, "rows": rows}) if as_json else print(f"Copied {rows:,} rows to {out}")


@app.command
def disagreements(*, workspace: WorkspaceFlag, as_json: JsonFlag = False) -> None:
    """List the unsettled questions that labellers differ on."""
    found = wikiweave.label_disagreements(workspace)
    for judgements in found:
        print_json({"judgements": judgements}) if as_json else _print_question(judgements)
    if not found and not as_json:
        print("No disagreements.")


@app.command
def settle(
    title: str,
    /,
    *answers: str,
    source: Annotated[str, Parameter(name="--from")],
    target: Annotated[str, Parameter(name="--to")],
    workspace: WorkspaceFlag,
    verdict: Literal["translation", "no-equivalent", "same", "related", "different"] | None = None,
    labeller: str = "maintainer",
    as_json: JsonFlag = False,
) -> None:
    """Decide a question, whatever its votes.

    Parameters
    ----------
    title
        The section title in question.
    answers
        Its right translations. With one wiki on both sides, the title that it is compared with.
    source
        The title's wiki.
    target
        The answers' wiki.
    verdict
        By default translation, or same within one wiki.
    labeller
        Who decided.
    """
    settled = wikiweave.settle_question(
        title, answers, source, target, workspace, verdict=verdict, labeller=labeller
    )
    print_json(settled) if as_json else _print_question([settled])


@app.command
def invite(
    name: str,
    /,
    *,
    workspace: WorkspaceFlag,
    url: UrlFlag = None,
    maintainer: Annotated[bool | None, Parameter(negative="--no-maintainer")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Print a personal link that signs one person in. It replaces any that they had.

    Parameters
    ----------
    name
        The name that their answers are kept under.
    maintainer
        Let them settle questions, and invite and revoke labellers. By default this stays as it was.
    """
    invitation = wikiweave.invite_labeller(name, workspace, url=url, maintainer=maintainer)
    print_json(invitation) if as_json else print(invitation.link)
    if invitation.adopted:
        log.info("Earlier answers under this name, which are now theirs: %d.", invitation.adopted)
    if not url:
        log.info("This link works only on this machine. For others, give the server's --url.")


@app.command
def labellers(*, workspace: WorkspaceFlag, as_json: JsonFlag = False) -> None:
    """List who has labelled or been invited."""
    everyone = wikiweave.list_labellers(workspace)
    for labeller in everyone if as_json else ():
        print_json(labeller)
    if not as_json:
        rows = (
            (
                x.name,
                x.voter,
                x.answers,
                "revoked" if x.is_revoked else "maintainer" * x.is_maintainer,
            )
            for x in everyone
        )
        print_table(("name", "id", "answers", ""), rows)


@app.command
def revoke(
    name: str, /, *, workspace: WorkspaceFlag, restore: bool = False, as_json: JsonFlag = False
) -> None:
    """Stop a labeller's answers from counting, and refuse new ones. Nothing is deleted.

    Parameters
    ----------
    name
        Their name, or their id in `labels labellers`.
    restore
        Let them count again.
    """
    labeller = wikiweave.revoke_labeller(name, workspace, restore=restore)
    done = f"{'Restored' if restore else 'Revoked'} {labeller.name}. Answers: {labeller.answers:,}."
    print_json(labeller) if as_json else print(done)


def _print_question(judgements: list["wikiweave.Judgement"]) -> None:
    first = judgements[0]
    other = f"= {first.target_titles[0]}" if first.is_about_synonyms else f"→ {first.target_lang}"
    print(f"{first.source_lang}: {first.source_title} {other}")
    for j in judgements:
        answer = " | ".join(j.target_titles) if j.verdict == "translation" else f"({j.verdict})"
        notes = ", ".join(filter(None, [j.account.partition(":")[0], "settled" * j.settles]))
        print(f"  {j.labeller}{f' ({notes})' if notes else ''}: {answer}")
