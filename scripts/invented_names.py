"""Lines in which a linked word has become part of a longer name or word that has no article.

Real articles have too few of these for the trees to learn that `Florence Quarmby` is no city.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from benchmarks.linked_articles import LinkedArticle
from wikiweave.links.mentions.words import Words, shape

LINKS_PER_ARTICLE = 6
CONTEXT_CHARACTERS = 40


def with_invented_names(articles: Sequence[LinkedArticle]) -> Iterator[LinkedArticle]:
    """Yield excerpts around some links. Half become longer names, which have no concept.

    The others stay, or the trees would learn that a short text has no links.
    """
    draw, parts = random.Random(0), dict[str, list[str]]()
    for article in articles:
        for start, end, concept in article.links:
            # Links without a concept are mostly to little-known people and places.
            for word in Words(article.text[start:end]).words if concept is None else ():
                parts.setdefault(shape(word[0]), []).append(word)
    short_words = [word for word in parts.get("lower", ()) if len(word) <= 3] or ["de"]
    for article in articles:
        text, links = "", []
        usable = [k for k in article.links if k[2] and _can_grow(article.text[k[0] : k[1]])]
        for start, end, concept in draw.sample(usable, min(LINKS_PER_ARTICLE, len(usable))):
            word = article.text[start:end]
            space, added = " " * word[0].isupper(), draw.choice(parts.get(shape(word[0]), [word]))
            # As in `Bank of Hamburg`.
            joined = [f"{added} {draw.choice(short_words)} {word}"] if space else []
            name = draw.choice([word + space + added, added + space + word, *joined])
            name, concept = draw.choice([(name, None), (word, concept)])
            text += article.text[max(start - CONTEXT_CHARACTERS, 0) : start]
            links.append((len(text), len(text) + len(name), concept))
            text += f"{name}{article.text[end : end + CONTEXT_CHARACTERS]}\n"
        if links:
            yield replace(article, text=text, links=links, anchors={})


def _can_grow(anchor: str) -> bool:
    return anchor.isalpha() and not anchor[0].islower() and shape(anchor[0]) != "HIRAGANA"
