"""Spans that could name a concept: known anchors, titles, and words that the model recognises."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from anyascii import anyascii
from rapidfuzz import fuzz

from wikiweave.corpus.sites.titles import capitalise
from wikiweave.links.data.vocabulary import rows_by_concept
from wikiweave.links.mentions.habits import Usage
from wikiweave.links.mentions.wiki import Wiki
from wikiweave.links.mentions.words import MAX_WORDS, Words
from wikiweave.links.run_folder import LinkRun

if TYPE_CHECKING:
    from wikiweave.links.mentions.encoded_text import EncodedText

MAX_CONCEPTS_PER_ANCHOR = 3
MAX_NAMESAKES = 6
MIN_LINKS_AS_NAME = 5
MIN_PROPOSAL_PROBABILITY = 0.1
MIN_SIMILARITY = 0.6
# A common word that so few of its articles link is not worth the encoder's time.
MIN_ARTICLES_TO_DISMISS, MIN_LINK_RATE = 30, 0.02


class Text(NamedTuple):
    words: Words
    encoded: "EncodedText"


@dataclass(frozen=True)
class Vocabulary:
    concepts: Sequence[str]
    titles: Mapping[str, str]
    shares: Sequence[float]
    """Of all links."""
    rows: Mapping[str, int]

    @classmethod
    def of(cls, run: LinkRun) -> "Vocabulary":
        columns = (table := run.vocabulary()).to_pydict()
        total = sum(columns["links"])
        shares = [links / total for links in columns["links"]]
        titles = dict(zip(columns["concept"], columns["title"], strict=True))
        return cls(columns["concept"], titles, shares, rows_by_concept(table))


class LinkCandidate(NamedTuple):
    first: int
    end: int
    """Word offsets, end exclusive."""
    concept: str
    phrase: str
    title: str | None
    """None where the wiki's titles are not known."""

    def range_in(self, words: Words) -> tuple[int, int]:
        start = words.spans[self.first][0]
        return start, start + len(self.phrase)


class Candidates:
    """Those of several texts, with what the wiki knows of them. Each table is read once."""

    def __init__(self, texts: Sequence[Text], wiki: Wiki, vocabulary: Vocabulary) -> None:
        self.wiki, self.vocabulary = wiki, vocabulary
        runs = [list(_runs(text.words)) for text in texts]
        self._as_titles = {p: capitalise(p, wiki.site) for own in runs for _, _, p in own}
        as_titles = set(self._as_titles.values())
        self._titled, self._namesakes = (
            wiki.titles.concepts_of(as_titles),
            wiki.namesakes(as_titles),
        )
        self.targets = wiki.concepts_linked({*as_titles, *self._as_titles})
        lowered = {word.lower() for text in texts for word in text.words.words}
        boundaries = {t.words.boundary(at) for t in texts for at in range(len(t.words) + 1)}
        self.usage = wiki.usage_of({*self._as_titles, *lowered, *boundaries})
        listed = [set(self._known_phrases(own)) for own in runs]
        senses = Counter(phrase for phrase, _ in {known[2:] for own in listed for known in own})
        self.ambiguous = {phrase for phrase, count in senses.items() if count > 1}
        best = list(map(self._best_rows, texts))
        concepts = {vocabulary.concepts[row] for own in best for row, _ in own.values()}
        concepts |= {concept for own in listed for *_, concept in own}
        self._titles, self.links_to = wiki.titles.titles_of(concepts), wiki.links_to(concepts)
        self.by_text = [
            self._linkable(
                {*known, *self._predicted(text.words, rows), *self._short_names(text.words, known)}
            )
            for text, known, rows in zip(texts, listed, best, strict=True)
        ]

    def titled(self, phrase: str) -> str | None:
        """Return the concept that has this title or redirect."""
        return self._titled.get(self._as_titles.get(phrase, phrase))

    def linked_as_name(self, phrase: str) -> Mapping[str, int]:
        return self.targets.get(self._as_titles.get(phrase, phrase), {})

    def title_of(self, concept: str) -> str:
        """Return its title in this wiki, or else in the vocabulary."""
        return self._titles.get(concept) or self.vocabulary.titles[concept]

    def _linkable(self, found: set[tuple[int, int, str, str]]) -> list[LinkCandidate]:
        return [
            LinkCandidate(first, end, concept, phrase, self._titles.get(concept))
            for first, end, phrase, concept in sorted(found)
            if "\n" not in phrase
            and (concept in self._titles or not self.wiki.titles.are_known)
            and not self._is_other_word(phrase, concept)
        ]

    def _is_other_word(self, phrase: str, concept: str) -> bool:
        """Only `Turkey` links to the country, so `turkey` is not a spelling of its title."""
        as_name = self.linked_as_name(phrase).get(concept, 0)
        return as_name >= MIN_LINKS_AS_NAME and concept not in self.targets.get(phrase, ())

    def _is_dismissed(self, phrase: str) -> bool:
        usage = self.usage.get(phrase, Usage())
        is_rare = (
            usage.linked < MIN_LINK_RATE * usage.seen if phrase.islower() else not usage.linked
        )
        return is_rare and usage.seen >= MIN_ARTICLES_TO_DISMISS

    def _known_phrases(
        self, runs: Sequence[tuple[int, int, str]]
    ) -> Iterator[tuple[int, int, str, str]]:
        for first, end, phrase in runs:
            title = self._as_titles[phrase]
            # Most titles with a qualifier are names, such as `House (TV series)`.
            is_common_noun = phrase.islower() and title in self._titled
            concepts = [] if is_common_noun else self._namesakes.get(title, [])[:MAX_NAMESAKES]
            if title in self._titled:
                concepts.append(self._titled[title])
            if phrase in self.targets:
                concepts += dict(self.targets[phrase].most_common(MAX_CONCEPTS_PER_ANCHOR))
            if concepts and not self._is_dismissed(phrase):
                yield from ((first, end, phrase, concept) for concept in concepts)

    def _short_names(
        self, words: Words, known: set[tuple[int, int, str, str]]
    ) -> Iterator[tuple[int, int, str, str]]:
        """Yield `Curie` for the concept of an earlier `Marie Curie`."""
        names = {
            end: concept
            for first, end, phrase, concept in sorted(known, reverse=True)
            if end - first > 1 and self.titled(phrase) == concept and is_name(phrase)
        }
        earlier: dict[str, str] = {}
        for at, word in enumerate(words.words):
            if at + 1 in names:
                earlier[word] = names[at + 1]
            elif word in earlier:
                yield at, at + 1, word, earlier[word]

    def _best_rows(self, text: Text) -> dict[int, tuple[int, float]]:
        asked = [at for at, word in enumerate(text.words.words) if not self._is_dismissed(word)]
        best = zip(asked, text.encoded.best_rows(asked), strict=True)
        return {at: found for at, found in best if found[1] >= math.log(MIN_PROPOSAL_PROBABILITY)}

    def _predicted(
        self, words: Words, best: Mapping[int, tuple[int, float]]
    ) -> Iterator[tuple[int, int, str, str]]:
        """Yield runs of words for which the model predicts one concept, such as inflected forms."""
        for row, group in groupby(
            range(len(words)), lambda at: best[at][0] if at in best else None
        ):
            if row is None:
                continue
            run, concept = list(group), self.vocabulary.concepts[row]
            surest, title = max(run, key=lambda at: best[at][1]), self.title_of(concept)
            score, _, first, end = max(
                (similarity(words.between(first, end), title), first - end, first, end)
                for first in range(max(surest - MAX_WORDS // 2, 0), surest + 1)
                for end in range(surest + 1, min(first + MAX_WORDS, len(words)) + 1)
            )
            if (
                score < MIN_SIMILARITY
                and words.words[surest].islower()
                and self.wiki.titles.are_known
            ):
                continue
            whole = [(run[0], run[-1] + 1)] * (len(run) <= MAX_WORDS)
            ranges = [(first, end)] if score >= MIN_SIMILARITY else [(surest, surest + 1), *whole]
            yield from ((first, end, words.between(first, end), concept) for first, end in ranges)


def is_name(phrase: str) -> bool:
    """Whether its first and last word are capitalised."""
    return phrase[0].isupper() and phrase.rpartition(" ")[2][:1].isupper()


@lru_cache(maxsize=1 << 16)
def similarity(phrase: str, title: str) -> float:
    """Return how similar the spellings are, from 0 to 1, romanised and without the qualifier."""
    return fuzz.ratio(anyascii(phrase).lower(), anyascii(title.partition(" (")[0]).lower()) / 100


def _runs(words: Words) -> Iterator[tuple[int, int, str]]:
    """Yield each phrase with its word offsets. Some names end in a mark, as `U.S.` and `C++` do."""
    for first in range(len(words)):
        for end, phrase in enumerate(words.phrases_from(first), first + 1):
            yield first, end, phrase
            if (gap := words.gaps[end]).startswith("\n"):
                break
            if gap[:1] in ("+", "#", "!") or (gap[:1] == "." and "." in words.words[end - 1]):
                yield first, end, phrase + gap[: 2 if gap.startswith("++") else 1]
