"""Link suggestions for plain text or wikitext."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from wikiweave.corpus.sites.site import Site, known_wiki
from wikiweave.corpus.sites.titles import capitalise, normalise_title
from wikiweave.errors import InputError, require_neural_extra
from wikiweave.languages import wiki_code
from wikiweave.links.data.paragraphs import Split
from wikiweave.links.run_folder import open_run
from wikiweave.links.suggestions.candidates import (
    MAX_MENTIONS,
    LinkCandidate,
    Text,
    Vocabulary,
    find_spans,
)
from wikiweave.links.suggestions.features import measure
from wikiweave.links.suggestions.placing import Range, RunningText, named_titles, place, with_links
from wikiweave.links.suggestions.ranker import choose, probabilities
from wikiweave.links.suggestions.wiki import Wiki
from wikiweave.progress import log
from wikiweave.vectors.words import word_spans
from wikiweave.workspace.folder import open_workspace

if TYPE_CHECKING:
    from wikiweave.links.model.link_model import LinkModel

MAX_CHARACTERS = 500_000
MIN_PROBABILITY = 0.4
# With only the model as evidence, few spans reach the usual threshold.
MIN_PROBABILITY_WITHOUT_TITLES = 0.15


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


class LinkSuggester:
    """Keeps the model loaded, for many texts."""

    def __init__(self, run: str | Path, workspace: str | Path) -> None:
        require_neural_extra("Suggesting links")
        self._run, self._ws = open_run(run), open_workspace(workspace)
        self._run.require_link_head()
        self._vocabulary = Vocabulary.of(self._run)
        self._wikis: dict[str, Wiki] = {}

    def suggest(
        self,
        text: str,
        lang: str,
        *,
        title: str | None = None,
        min_probability: float | None = None,
    ) -> LinkSuggestions:
        """Return links for the text. `title` names its article, which must not link to itself."""
        if len(text) > MAX_CHARACTERS:
            raise InputError(
                f"The text is over {MAX_CHARACTERS:,} characters. Give it a section at a time."
            )
        if not 0 <= (min_probability or 0) <= 1:
            raise InputError(f"min_probability is {min_probability}, but must be from 0 to 1.")
        code = wiki_code(lang)
        wiki = self._wiki(code if code in self._ws.languages else known_wiki(lang))
        if min_probability is None:
            known = wiki.titles.are_known
            min_probability = MIN_PROBABILITY if known else MIN_PROBABILITY_WITHOUT_TITLES
        site, running = wiki.site, RunningText.of(text, wiki.site)
        named = {normalise_title(name, site) for name in (title or "", *named_titles(text))}
        named |= {link.target for link in running.links}
        scored = self._scored(running, wiki, named, min_probability)
        links, unplaced = _placed(scored, running, text, site)
        added = [
            (k.start, k.end, k.anchor if capitalise(k.anchor, site) == k.title else k.title)
            for k in links
            if k.title
        ]
        wikitext = with_links(text, added)
        return LinkSuggestions(lang=wiki.lang, links=links, wikitext=wikitext, unplaced=unplaced)

    def _scored(
        self, running: RunningText, wiki: Wiki, linked_titles: set[str], min_probability: float
    ) -> dict[LinkCandidate, tuple[Range, float]]:
        if (text := self._read(running.text)) is None:
            return {}
        linked = set(wiki.titles.concepts_of(linked_titles).values())
        covered = {at for link in running.links for at in range(link.start, link.end)}
        spans = find_spans(text, wiki, self._vocabulary)
        scores = probabilities(measure(spans, text, wiki, self._vocabulary))
        return {
            span: (text.range_of(span), probability)
            for span, probability in zip(spans, scores, strict=True)
            if probability >= min_probability
            and span.concept not in linked
            and covered.isdisjoint(range(*text.range_of(span)))
        }

    def _read(self, text: str) -> Text | None:
        from wikiweave.links.suggestions.encoded_text import EncodedText

        words = word_spans(text)
        return Text(text, words, EncodedText.of(self._model, text, words)) if words else None

    @cached_property
    def _model(self) -> "LinkModel":
        from wikiweave.links.model.checkpoints import load_model

        return load_model(self._run)

    def _wiki(self, lang: str) -> Wiki:
        if lang not in self._wikis:
            self._wikis[lang] = Wiki.of(self._ws, lang, Split.training(self._run.config.validation))
            if not self._wikis[lang].titles.are_known:
                log.warning(
                    "%s: has no titles in %s, so suggestions are less accurate and cannot become "
                    "links. Add that wiki's dump, or a concept table that has it.",
                    self._ws.root,
                    lang,
                )
        return self._wikis[lang]


def _placed(
    scored: dict[LinkCandidate, tuple[Range, float]],
    running: RunningText,
    wikitext: str,
    site: Site,
) -> tuple[list[SuggestedLink], int]:
    """Return the links, and how many concepts had no linkable mention.

    If markup prevents a link at one mention, the next is tried.
    """
    remaining, blocked = (
        {span: probability for span, (_, probability) in scored.items()},
        set[str](),
    )
    for _ in range(MAX_MENTIONS):
        chosen = {scored[span][0]: span for span in choose(remaining)}
        placed = place(chosen, running.text, wikitext, site)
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


def suggest_links(
    run: str | Path,
    text: str,
    lang: str,
    workspace: str | Path,
    *,
    title: str | None = None,
    min_probability: float | None = None,
) -> LinkSuggestions:
    """Return links for the text.

    Each concept is suggested once, unless the text already links it.
    """
    suggester = LinkSuggester(run, workspace)
    return suggester.suggest(text, lang, title=title, min_probability=min_probability)
