"""A page, whichever kind of dump it came from."""

from dataclasses import dataclass, field

from wikiweave.corpus.wikitext.sections import Section


@dataclass(frozen=True)
class Page:
    page_id: int | None
    title: str
    sections: list[Section] = field(default_factory=list)
    is_disambiguation: bool = False
    categories: list[str] = field(default_factory=list)
    redirect: str | None = None
    """The redirect's target. None for an article, and empty if the target is not an article."""
    concept: str | None = None
    wikitext: str = ""


class DroppedError(Exception):
    """A page is left out of the corpus. The message is the reason."""


def page_number(written: str) -> int | None:
    return int(written) if written.isdecimal() and len(written) < 19 else None
