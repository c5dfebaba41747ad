"""Link suggestions for plain text or wikitext."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from wikiweave.corpus.sites.site import known_wiki, site_for
from wikiweave.corpus.sites.titles import capitalise, normalise_title
from wikiweave.errors import InputError, require_neural_extra
from wikiweave.links.config import MIN_PROBABILITY
from wikiweave.links.data.paragraphs import Split
from wikiweave.links.run_folder import open_run
from wikiweave.links.suggestions.candidates import Span, Text, Vocabulary, find_spans
from wikiweave.links.suggestions.features import measure
from wikiweave.links.suggestions.placing import Range, RunningText, place, with_links
from wikiweave.links.suggestions.ranker import choose, probabilities
from wikiweave.links.suggestions.wiki import Wiki
from wikiweave.progress import log
from wikiweave.vectors.words import word_spans
from wikiweave.workspace.folder import open_workspace

if TYPE_CHECKING:
    from wikiweave.links.model.link_model import LinkModel

MAX_CHARACTERS = 500_000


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
    """Spans left out because markup is in the way of a link."""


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
        min_probability: float = MIN_PROBABILITY,
    ) -> LinkSuggestions:
        """`title` names the article that the text is in, which must not link to itself."""
        if len(text) > MAX_CHARACTERS:
            raise InputError(
                f"The text is over {MAX_CHARACTERS:,} characters. Give it a section at a time."
            )
        if not 0 <= min_probability <= 1:
            raise InputError(f"min_probability is {min_probability}, but must be from 0 to 1.")
        wiki = self._wiki(known_wiki(lang))
        site, running = site_for(wiki.lang), RunningText.of(text, wiki.lang)
        linked = {normalise_title(title or "", site), *(link.target for link in running.links)}
        chosen = self._choose(running, wiki, linked, min_probability)
        placed = place(chosen, running.text, text, wiki.lang)
        links = [
            SuggestedLink(
                start=start,
                end=end,
                anchor=text[start:end],
                concept=chosen[at][0].concept,
                title=chosen[at][0].title,
                probability=round(chosen[at][1], 4),
            )
            for at, (start, end) in placed.items()
        ]
        added = [
            (k.start, k.end, k.anchor if capitalise(k.anchor, site) == k.title else k.title)
            for k in links
            if k.title
        ]
        wikitext, unplaced = with_links(text, added), len(chosen) - len(links)
        return LinkSuggestions(lang=wiki.lang, links=links, wikitext=wikitext, unplaced=unplaced)

    def _choose(
        self, running: RunningText, wiki: Wiki, linked_titles: set[str], min_probability: float
    ) -> dict[Range, tuple[Span, float]]:
        if (text := self._read(running.text)) is None:
            return {}
        linked = set(wiki.concepts_titled(linked_titles).values())
        covered = {at for link in running.links for at in range(link.start, link.end)}
        spans = find_spans(text, wiki, self._vocabulary)
        scores = probabilities(measure(spans, text, wiki, self._vocabulary))
        scored = {
            span: probability
            for span, probability in zip(spans, scores, strict=True)
            if probability >= min_probability
            and span.concept not in linked
            and covered.isdisjoint(range(*text.range_of(span)))
        }
        return {text.range_of(span): (span, score) for span, score in choose(scored).items()}

    def _read(self, text: str) -> Text | None:
        from wikiweave.links.suggestions.reading import Reading

        words = word_spans(text)
        return Text(text, words, Reading.of(self._model, text, words)) if words else None

    @cached_property
    def _model(self) -> "LinkModel":
        from wikiweave.links.model.checkpoints import load_model

        return load_model(self._run)

    def _wiki(self, lang: str) -> Wiki:
        if lang not in self._wikis:
            self._wikis[lang] = Wiki.of(self._ws, lang, Split.training(self._run.config.validation))
            if not self._wikis[lang].titles:
                log.warning(
                    "%s: knows no titles in %s, so suggestions name concepts and cannot become "
                    "links. Add that wiki's dump, or a concept table that has it.",
                    self._ws.root,
                    lang,
                )
        return self._wikis[lang]


def suggest_links(
    run: str | Path,
    text: str,
    lang: str,
    workspace: str | Path,
    *,
    title: str | None = None,
    min_probability: float = MIN_PROBABILITY,
) -> LinkSuggestions:
    """Each concept is offered once, and none that the text already links to."""
    suggester = LinkSuggester(run, workspace)
    return suggester.suggest(text, lang, title=title, min_probability=min_probability)
