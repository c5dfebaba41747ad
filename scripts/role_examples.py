"""Training rows for the role models: each wiki as it is, and as a smaller or stranger wiki."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from scripts.role_wikis import LABELS, Wiki
from wikiweave.sections.roles.contents import (
    CONTENTS,
    LINKS,
    MARKUP,
    OF_TEXT,
    ORDER,
    PRESENT,
)
from wikiweave.sections.roles.features import (
    content_rows,
    feature_rows,
    frequency_rows,
    wording_rows,
)
from wikiweave.sections.roles.model import ROLES
from wikiweave.sections.roles.wording import prototype_cosines, prototype_texts, title_vectors
from wikiweave.vectors.encoders import Encoder

# How often a view of a wiki lacks these features.
LOSSES = {(): 0.55, MARKUP: 0.1, (*MARKUP, *LINKS): 0.1, CONTENTS: 0.25}
SHARES_OF_SECTIONS = (1, 1, 1, 0.3, 0.1, 0.03, 0.01)
SHARES_SCRAMBLED = (0, 0, 0.3, 0.6, 1, 1)
VIEWS = 42
# The shares of the views that are changed in each of the ways below.
SHARE_UNFINISHED, SHARE_MIXED, SHARE_REORDERED, SHARE_GROWN = 0.25, 0.25, 0.35, 0.3


@dataclass(frozen=True)
class Examples:
    rows: np.ndarray
    labels: np.ndarray
    weights: np.ndarray
    langs: np.ndarray

    @classmethod
    def joined(cls, parts: Sequence["Examples"]) -> "Examples":
        return cls(*map(np.concatenate, zip(*(vars(p).values() for p in parts), strict=True)))

    def where(self, is_kept: np.ndarray) -> "Examples":
        return Examples(*(column[is_kept] for column in vars(self).values()))


def training_examples(wikis: Sequence[Wiki], encoder: Encoder) -> Examples:
    """Only of the wikis that have labels, so the small wikis that test the models stay out."""
    labelled, random = [wiki for wiki in wikis if wiki.lang in LABELS], np.random.default_rng(0)
    sampled = [[wiki.titles[n] for n in np.flatnonzero(wiki.steps())] for wiki in labelled]
    listed = [title for roles in LABELS.values() for titles in roles.values() for title in titles]
    texts = [title.lower() for titles in (*sampled, listed) for title in titles]
    encoder.prepare([*texts, *prototype_texts()])
    # A title's cosines, where the encoder does not know the language, are like any other title's.
    noise = prototype_cosines(title_vectors(texts[: -len(listed) : 5], encoder), encoder)
    noise = noise[noise.max(axis=1) < np.quantile(noise.max(axis=1), 0.9)]
    parts = [view for wiki in labelled for view in _views(wiki, encoder, noise, random)]
    return Examples.joined([*parts, *(_listed_only(lang, encoder) for lang in LABELS)])


def _views(
    wiki: Wiki, encoder: Encoder, noise: np.ndarray, random: np.random.Generator
) -> Iterator[Examples]:
    stands_for = np.minimum(wiki.steps(), 4)
    kept = np.flatnonzero(stands_for)
    vectors, labels = title_vectors([wiki.titles[n] for n in kept], encoder), wiki.labels[kept]
    readings = [prototype_cosines(vectors, encoder, without) for without in (None, wiki.lang)]
    is_large = wiki.uses.max() > 5
    for number in range(VIEWS if is_large else VIEWS // 3):
        share = SHARES_OF_SECTIONS[number % len(SHARES_OF_SECTIONS)] if is_large else 1
        sections = np.flatnonzero(random.random(len(wiki.title_of)) < share)
        uses = np.bincount(wiki.title_of[sections], minlength=len(wiki.titles))
        contents = wiki.means(sections)
        if random.random() < SHARE_UNFINISHED:
            _leave_unfinished(contents, wiki.labels.any(axis=1), uses, random)
        if is_large and random.random() < SHARE_MIXED:
            _mix_links(contents, wiki.labels * uses[:, None], random)
        if random.random() < SHARE_REORDERED:
            _reorder(contents, kept[labels.any(axis=1) & (uses[kept] > 0)], random)
        if not is_large and random.random() < SHARE_GROWN:
            uses = uses * _grown(wiki.labels.any(axis=1), random)
        lost = list(LOSSES)[random.choice(len(LOSSES), p=list(LOSSES.values()))]
        contents[:, np.isin(CONTENTS, lost)] = np.nan
        scrambled = random.choice(SHARES_SCRAMBLED) if lost != CONTENTS else random.random() < 0.15
        is_scrambled = random.random((len(kept), 1)) < scrambled
        read = readings[number % 2]
        cosines = np.where(is_scrambled, _misread(read, labels.any(axis=1), noise, random), read)
        counts = uses * (lost != CONTENTS or random.random() < 0.6)
        of_title = frequency_rows(counts)[kept], wording_rows(counts[kept], cosines)
        parts = *of_title, content_rows(counts, contents)[kept]
        weights = stands_for[kept] * (1 + is_large * np.log(np.maximum(uses[kept], 1)))
        # Rare content titles are most of a large wiki, and one in four of them teaches as much.
        step = np.where(labels.any(axis=1) | (uses[kept] >= 5) | (share < 1) | ~is_large, 1, 4)
        is_drawn = (uses[kept] > 0) & (random.random(len(kept)) * step < 1)
        langs = np.full(len(kept), wiki.lang)
        yield Examples(np.column_stack(parts), labels, weights * step, langs).where(is_drawn)


def _misread(
    cosines: np.ndarray, is_appendix: np.ndarray, noise: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """As by an encoder that knows at best a related language, which has false friends too."""
    understood, false_friends = cosines.copy(), is_appendix & (random.random(len(cosines)) < 0.4)
    understood[false_friends] = random.choice(cosines[is_appendix], false_friends.sum())
    share = np.maximum(random.uniform(-0.7, 0.8, (len(cosines), 1)), 0).astype(np.float32)
    return share * understood + (1 - share) * random.choice(noise, len(cosines))


def _leave_unfinished(
    contents: np.ndarray, is_appendix: np.ndarray, uses: np.ndarray, random: np.random.Generator
) -> None:
    """As if articles began as skeletons: some sections are blank, or hold a stub's notice."""
    # One section of each title keeps its text.
    blank = random.binomial(uses - (uses > 0), random.uniform(0, 0.7, len(uses)))
    blank = blank / np.maximum(uses, 1)
    notice = np.full(len(uses), random.uniform(0, 0.6))
    # Whole runs of pages, such as those for dates, are made with headings that few people fill.
    is_unfilled = ~is_appendix & (random.random(len(uses)) < 0.4)
    filled = random.binomial(uses, random.uniform(0, 0.1, len(uses))) * is_unfilled
    blank = np.where(is_unfilled, 1 - filled / np.maximum(uses, 1), blank)
    notice[is_unfilled] = 0
    around = np.isin(CONTENTS, ("empty_before", "empty_previous", "text_before"))
    contents[np.ix_(is_unfilled, around)] = 1
    contents[is_unfilled, CONTENTS.index("prose_after")] = 0
    contents[np.ix_(blank == 1, np.isin(CONTENTS, OF_TEXT))] = np.nan
    held = {f"has_{name}": 0.0 for name in (*PRESENT, "items")}
    held |= {
        "is_empty": 1,
        "is_blank": 1 - notice,
        "has_templates": notice,
        "only_templates": notice,
    }
    for name, value in held.items():
        column = contents[:, CONTENTS.index(name)]
        column += blank * (value - column)


def _mix_links(contents: np.ndarray, uses: np.ndarray, random: np.random.Generator) -> None:
    """Some wikis' editors put outside links under other appendices too. `uses` is by role."""
    by_role = dict(zip(ROLES, uses.T, strict=True))
    if not by_role["external_links"].any():
        return
    outside, to_see = contents[by_role["external_links"].argmax()], by_role["see_also"] > 1
    contents[to_see] += random.uniform(0, 0.65) * np.nan_to_num(outside - contents[to_see])
    # Where a list of footnotes is the rule, the few sections that have text may hold anything.
    is_list = (by_role["references"] > 1) & (contents[:, CONTENTS.index("is_empty")] > 0.7)
    contents[np.ix_(is_list, np.isin(CONTENTS, OF_TEXT))] = outside[np.isin(CONTENTS, OF_TEXT)]


def _reorder(contents: np.ndarray, appendices: np.ndarray, random: np.random.Generator) -> None:
    """Wikis order their appendices in more ways than the few large ones here show."""
    columns = np.isin(CONTENTS, ORDER)
    contents[np.ix_(appendices, columns)] = contents[
        np.ix_(random.permutation(appendices), columns)
    ]


def _grown(is_appendix: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Counts for one article's titles, as if its wiki had hundreds of articles like it."""
    least, most = np.where(is_appendix, 5, 1), np.where(is_appendix, 300, 100)
    return np.exp(random.uniform(np.log(least), np.log(most))).round().astype(int)


def _listed_only(lang: str, encoder: Encoder) -> Examples:
    """A wiki's labelled titles as if the corpus had never seen them, which is true of many."""
    titles = sorted({title for titles in LABELS[lang].values() for title in titles})
    labels = Wiki(lang, titles, np.zeros(0, int), np.zeros(0)).labels
    cosines, counts = (
        prototype_cosines(title_vectors(titles, encoder), encoder),
        np.zeros(len(titles)),
    )
    rows = feature_rows(counts, cosines)
    return Examples(rows, labels, np.ones(len(titles)), np.full(len(titles), lang))
