"""Link suggestions for plain text or wikitext."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from wikiweave.corpus.articles.wiki_titles import WikiTitles
from wikiweave.corpus.sites.site import Site
from wikiweave.corpus.sites.titles import capitalise, normalise_title
from wikiweave.errors import InputError
from wikiweave.languages import title_key
from wikiweave.links.mentions.candidates import LinkCandidate
from wikiweave.links.mentions.finder import MAX_CHARACTERS, MentionFinder, check_probability
from wikiweave.links.mentions.ranker import probabilities
from wikiweave.links.mentions.wiki import Wiki
from wikiweave.links.mentions.words import Words
from wikiweave.links.suggestions.choice import choose
from wikiweave.links.suggestions.conventions import is_date, is_unit
from wikiweave.links.suggestions.placing import Range, RunningText, named_titles, place, with_links
from wikiweave.links.suggestions.plain_ranges import plain_ranges, range_around

MAX_MENTIONS = 3
MIN_PROBABILITY = 0.5
# With only the model as evidence, few spans reach the usual threshold.
MIN_PROBABILITY_WITHOUT_TITLES = 0.15
LEAD = "%LEAD%"

FindAppendices = Callable[[str, Sequence[str]], Collection[str]]
"""Given a wiki and some of its section titles, returns those that are lists of sources or links."""


@dataclass(frozen=True, kw_only=True)
class SuggestedLink:
    start: int
    end: int
    """In code points of the text as it was given."""
    anchor: str
    concept: str
    title: str | None
    """None if the workspace knows no titles of this wiki."""
    probability: float


@dataclass(frozen=True, kw_only=True)
class LinkSuggestions:
    lang: str
    links: list[SuggestedLink]
    wikitext: str
    """The text with those links added."""
    unplaced: int
    """How many concepts were left out because markup prevents a link at each mention."""


class Suggester:
    def __init__(self, run: str | Path, workspace: str | Path, appendices: FindAppendices) -> None:
        self.finder, self._appendices = MentionFinder(run, workspace), appendices
        self._english = WikiTitles.of(self.finder.ws, "en")

    def suggest(
        self,
        text: str,
        lang: str,
        *,
        title: str | None = None,
        min_probability: float | None = None,
        skip_sections: Collection[str] = (),
        skip_markup: bool = False,
    ) -> LinkSuggestions:
        """Return links for the text. `title` names its article, which must not link to itself.

        Appendices get no links, and nor do `skip_sections`, where `%LEAD%` names the lead.
        With `skip_markup`, nor do italics and the content of tags.
        """
        if len(text) > MAX_CHARACTERS:
            raise InputError(
                f"The text is over {MAX_CHARACTERS:,} characters. Give it a section at a time."
            )
        check_probability(min_probability)
        wiki = self.finder.wiki(lang)
        if min_probability is None:
            known = wiki.titles.are_known
            min_probability = MIN_PROBABILITY if known else MIN_PROBABILITY_WITHOUT_TITLES
        site, running = wiki.site, RunningText.of(text, wiki.site)
        named = {normalise_title(name, site) for name in (title or "", *named_titles(text))}
        named |= {link.target for link in running.links}
        linked = set(wiki.titles.concepts_of(named).values())
        words = Words(self._open_text(running, wiki.lang, skip_sections))
        covered = {at for link in running.links for at in range(link.start, link.end)}
        mentions, scored = Counter[tuple[str, str]](), {}
        for span, probability in self._likely(words, wiki, min_probability).items():
            if span.concept not in linked and covered.isdisjoint(range(*span.range_in(words))):
                mentions[span.phrase, span.concept] += 1
                if mentions[span.phrase, span.concept] <= MAX_MENTIONS:
                    scored[span] = span.range_in(words), probability
        links, unplaced = _placed(scored, running, text, site, skip_markup)
        wikitext = with_suggestions(text, links, site)
        return LinkSuggestions(lang=wiki.lang, links=links, wikitext=wikitext, unplaced=unplaced)

    def _open_text(self, running: RunningText, lang: str, skipped: Collection[str]) -> str:
        """Return the text, with spaces in place of the sections that get no links."""
        headings = [section.heading for section in running.sections[1:]]
        closed = set(
            map(title_key, [*skipped, *(self._appendices(lang, headings) if headings else ())])
        )
        texts, closed_level = [], None
        for section in running.sections:
            if closed_level is None or closed_level == 0 or section.level <= closed_level:
                is_closed = title_key(section.heading if section.level else LEAD) in closed
                closed_level = section.level if is_closed else None
            texts.append(section.text if closed_level is None else " " * len(section.text))
        return "\n".join(texts)

    def _likely(
        self, words: Words, wiki: Wiki, min_probability: float
    ) -> dict[LinkCandidate, float]:
        if not words:
            return {}
        (measured,) = self.finder.measure(self.finder.read([words]), wiki)
        likely = {s: p for s, p in probabilities(measured, "link").items() if p >= min_probability}
        english = self._english.titles_of({span.concept for span in likely})
        return {
            span: probability
            for span, probability in likely.items()
            if not is_date(span, words, wiki.lang, english.get(span.concept))
            and not is_unit(span, words, wiki.lang, english.get(span.concept))
        }


def with_suggestions(wikitext: str, links: Iterable[SuggestedLink], site: Site) -> str:
    return with_links(
        wikitext,
        [
            (k.start, k.end, k.anchor if capitalise(k.anchor, site) == k.title else k.title)
            for k in links
            if k.title
        ],
    )


def _placed(
    scored: dict[LinkCandidate, tuple[Range, float]],
    running: RunningText,
    wikitext: str,
    site: Site,
    skip_markup: bool,
) -> tuple[list[SuggestedLink], int]:
    """Return the links, and how many concepts had no linkable mention.

    If markup prevents a link at one mention, the next is tried.
    """
    remaining, blocked = (
        {span: probability for span, (_, probability) in scored.items()},
        set[str](),
    )
    allowed = plain_ranges(wikitext) if skip_markup else [(0, len(wikitext))]
    for _ in range(MAX_MENTIONS):
        chosen = {scored[span][0]: span for span in choose(remaining)}
        placed = place(chosen, running.text, wikitext, site)
        placed = {at: own for at, own in placed.items() if range_around(own, allowed)}
        if len(placed) == len(chosen):
            break
        for at in chosen.keys() - placed.keys():
            blocked.add(chosen[at].concept)
            del remaining[chosen[at]]
    links = [
        SuggestedLink(
            start=start,
            end=end,
            anchor=wikitext[start:end],
            concept=chosen[at].concept,
            title=chosen[at].title,
            probability=round(remaining[chosen[at]], 4),
        )
        for at, (start, end) in placed.items()
    ]
    return links, len(blocked - {link.concept for link in links})
