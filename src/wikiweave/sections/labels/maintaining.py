"""What a maintainer does: settling questions, and inviting and revoking labellers."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from wikiweave.http_client import checked_url
from wikiweave.sections.labels.consensus import opinions_of
from wikiweave.sections.labels.files import Label, report_unknown_titles
from wikiweave.sections.labels.judgements import Judgement, Verdict
from wikiweave.sections.labels.labellers import Invitation, Labeller, Labellers
from wikiweave.sections.labels.store import LabelStore
from wikiweave.workspace.folder import open_workspace

LOCAL_URL = "http://127.0.0.1:8000"


def label_disagreements(workspace: str | Path) -> list[list[Judgement]]:
    """For each unsettled question that labellers differ on, everyone's latest answer."""
    return disagreements_in(_store(workspace))


def disagreements_in(store: LabelStore) -> list[list[Judgement]]:
    return [list(o.judgements) for o in opinions_of(store.contested_history()) if o.disagree]


def settle_question(
    title: str,
    answers: str | Sequence[str],
    source: str,
    target: str,
    workspace: str | Path,
    *,
    verdict: Verdict | None = None,
    labeller: str = "maintainer",
) -> Judgement:
    """Decide a title's translations, whatever the votes. Within one wiki, a pair of synonyms."""
    ws = open_workspace(workspace)
    source, target = ws.language(source), ws.language(target)
    judgement = Judgement(
        source_lang=source,
        source_title=title,
        target_lang=target,
        target_titles=(answers,) if isinstance(answers, str) else tuple(answers),
        verdict=verdict or ("same" if source == target else "translation"),
        labeller=labeller,
        settles=True,
    )
    (settled,) = LabelStore(ws.root).add([judgement])
    asked = settled.source_title
    report_unknown_titles(ws, [Label(source, asked, target, t) for t in settled.target_titles])
    return settled


def list_labellers(workspace: str | Path) -> list[Labeller]:
    """Those with most answers first."""
    return _labellers(workspace).everyone()


def invite_labeller(
    name: str, workspace: str | Path, *, url: str | None = None, maintainer: bool | None = None
) -> Invitation:
    """A personal link that signs one person in at the server's `url`. It replaces any earlier.

    They stay a maintainer, or not, unless `maintainer` is given.
    """
    return _labellers(workspace).invite(name, checked_url(url or LOCAL_URL, "--url"), maintainer)


def revoke_labeller(name: str, workspace: str | Path, *, restore: bool = False) -> Labeller:
    """Stop a labeller's answers from counting, and refuse new ones. `restore` takes that back."""
    labellers = _labellers(workspace)
    labeller = labellers.named(name)
    labellers.set_revoked(labeller, not restore)
    return replace(labeller, is_revoked=not restore)


def _store(workspace: str | Path) -> LabelStore:
    return LabelStore(open_workspace(workspace).root)


def _labellers(workspace: str | Path) -> Labellers:
    return Labellers(_store(workspace).database)
