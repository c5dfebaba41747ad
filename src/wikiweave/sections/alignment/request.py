"""What a user asks of aligning, checked before any long work starts."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wikiweave.errors import InputError, require_extra
from wikiweave.progress import log
from wikiweave.sections.alignment.setup import METHODS
from wikiweave.sections.labels.files import Label, read_label_file
from wikiweave.sections.settings import AlignSettings
from wikiweave.vectors.models import LABSE
from wikiweave.workspace.folder import Workspace
from wikiweave.workspace.pairs import Pair, all_pairs, named_pairs, pairs_named

NO_LABELS = "none"
ALL_PAIRS = "all"


@dataclass(frozen=True)
class AlignRequest:
    settings: AlignSettings
    pairs: Sequence[Pair]
    labels: Sequence[Label] | None
    """None keeps the workspace's own."""

    @classmethod
    def of(
        cls, ws: Workspace, languages: Sequence[str], labels: str | Path | None, **given: Any
    ) -> "AlignRequest":
        """Settings that are not `given` stay as in the workspace, which will have `languages`."""
        earlier, encoder = AlignSettings().updated(**ws.settings), given["encoder"]
        given["pairs"] = _pair_names(given["pairs"], languages, ws.root)
        if encoder:
            # Naming an encoder asks for the method that uses one.
            given |= {"encoder": str(encoder), "preset": given["preset"] or "default"}
        settings = earlier.updated(**given)
        method = METHODS[settings.preset]
        for extra in method.extras:
            require_extra(extra, settings.as_flags("preset"))
        if settings.preset != earlier.preset and not given["inference"]:
            settings = settings.updated(inference=method.default_inference)
        if chosen := method.encoder(settings):
            settings = settings.updated(encoder=chosen.name)
        elif given.pop("encoder"):
            log.warning("The paper's method uses word vectors, so the encoder is not used.")
        _report_kept(earlier, settings, [name for name in given if given[name] is None])
        # A kept name whose wiki has been removed names nothing.
        named = {pair for name in settings.pairs for pair in pairs_named(name, languages)}
        pairs = sorted(named) if settings.pairs else all_pairs(languages)
        if len(languages) > 1 and not pairs:
            raise InputError(
                f"{ws.root}: keeps {settings.as_flags('pairs')}, which names no pair of its "
                "languages now. Give other --pairs, or --pairs all."
            )
        if labels is None or str(labels).lower() == NO_LABELS:
            return cls(settings, pairs, None if labels is None else [])
        return cls(settings, pairs, read_label_file(labels))


def _pair_names(
    pairs: str | Sequence[str] | None, languages: Sequence[str], root: Path
) -> list[str] | None:
    if not pairs:
        return None
    names = pairs.split(",") if isinstance(pairs, str) else pairs
    if [str(name).strip().lower() for name in names] == [ALL_PAIRS]:
        return []
    named_pairs(names, languages, root)
    return sorted({name.strip().lower() for name in names})


def _report_kept(earlier: AlignSettings, now: AlignSettings, names: list[str]) -> None:
    usual = AlignSettings(encoder=LABSE, inference=METHODS[now.preset].default_inference)
    before, after, default = (settings.model_dump() for settings in (earlier, now, usual))
    if kept := [n for n in names if before[n] == after[n] != default[n]]:
        log.info("Aligning as before, with %s.", now.as_flags(*kept))
