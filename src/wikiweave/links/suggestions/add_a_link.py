"""Suggestions as Wikimedia's add-a-link service gives them."""

from collections.abc import Sequence
from dataclasses import dataclass

from wikiweave.links.suggestions.plain_ranges import plain_ranges, range_around
from wikiweave.links.suggestions.suggest import SuggestedLink

CONTEXT_CHARACTERS = 10


@dataclass(frozen=True, kw_only=True)
class Recommendation:
    link_text: str
    link_target: str
    score: float
    wikitext_offset: int
    """In code points."""
    match_index: int
    """How often the text occurs earlier outside all markup, even inside a word."""
    link_index: int
    context_before: str
    context_after: str


def recommendations(
    wikitext: str, links: Sequence[SuggestedLink], most: int | None
) -> list[Recommendation]:
    """Return the likeliest links that the client can find in the page, in page order."""
    ranges = plain_ranges(wikitext)
    found: list[tuple[SuggestedLink, str, int, int]] = []
    for link in sorted(links, key=lambda link: -link.probability):
        around = range_around((link.start, link.end), ranges)
        if len(found) == most or around is None or not link.title:
            continue
        start, end = around
        earlier = "\0".join(wikitext[a : min(b, link.start)] for a, b in ranges if a <= start)
        if not any(_confuses(link, earlier, *other[:2]) for other in found):
            found.append((link, earlier, start, end))
    return [
        Recommendation(
            link_text=link.anchor,
            link_target=link.title or "",
            score=link.probability,
            wikitext_offset=link.start,
            match_index=earlier.count(link.anchor),
            link_index=index,
            context_before=wikitext[max(link.start - CONTEXT_CHARACTERS, start) : link.start],
            context_after=wikitext[link.end : min(link.end + CONTEXT_CHARACTERS, end)],
        )
        for index, (link, earlier, start, end) in enumerate(sorted(found, key=lambda f: f[0].start))
    ]


def _confuses(one: SuggestedLink, before_one: str, other: SuggestedLink, before_other: str) -> bool:
    """The client seeks all texts at once, so it miscounts `York` after a `New York`."""
    if len(one.anchor) > len(other.anchor):
        one, before_one, other = other, before_other, one
    return one.anchor != other.anchor and one.anchor in other.anchor and other.anchor in before_one
