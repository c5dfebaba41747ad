"""What an article's own links say of each candidate in it."""

import math

import numpy as np

from benchmarks.linked_articles import LinkedArticle
from wikiweave.links.mentions.boundaries import stands_alone
from wikiweave.links.mentions.candidates import LinkCandidate
from wikiweave.links.mentions.finder import Measured
from wikiweave.links.mentions.ranker import Question
from wikiweave.links.mentions.words import Words

UNKNOWN = math.nan


def labels_of(article: LinkedArticle, measured: Measured, question: Question) -> np.ndarray:
    """Return 1 or 0 for each span, or NaN where the editors' links do not tell."""
    links = {at: link for link in article.links for at in range(link[0], link[1])}
    linked_phrases = {article.text[start:end] for start, end, _ in article.links}
    labels = []
    for span in measured.spans:
        start, end = span.range_in(measured.words)
        crossed = {links[at] for at in range(start, end) if at in links}
        is_alone = stands_alone(span, measured.words)
        if question == "link" and span.concept == article.concept:
            labels.append(UNKNOWN)
        elif crossed:
            labels.append(crossed == {(start, end, span.concept)})
        elif article.has_link(span.concept, span.phrase):
            # Editors link a phrase once. Elsewhere it may be part of a longer name.
            labels.append(is_alone)
        elif question == "link" or not is_alone or span.phrase in linked_phrases:
            labels.append(0)
        else:
            labels.append(_unlinked_mention(span, measured.words, article))
    return np.array(labels, np.float32)


def _unlinked_mention(span: LinkCandidate, words: Words, article: LinkedArticle) -> float:
    """Editors leave well-known names unlinked, so for a name, no link is no answer."""
    is_capital = span.phrase[0].isupper()
    if (
        is_capital
        and span.title
        and (span.concept == article.concept or span.concept in article.anchors)
    ):
        return 1 if span.phrase in span.title else UNKNOWN
    opens_sentence = not set(words.gaps[span.first]).isdisjoint(".!?\n")
    is_title = span.phrase == span.title
    is_caseless = span.phrase.lower() == span.phrase.upper()
    if is_capital and (
        not opens_sentence
        or span.end - span.first > 1
        or (is_title and span.phrase.lower() not in article.text)
    ):
        return UNKNOWN
    return UNKNOWN if is_caseless and is_title and not span.phrase[0].isdigit() else 0
