"""The matcher's features, for each pair of top sections."""

from collections.abc import Iterator
from dataclasses import fields

import numpy as np
from scipy.special import softmax

from wikiweave.corpus.articles.outline import Outline
from wikiweave.sections.matching.evidence import ContentSimilarity, SectionEvidence, TitleSimilarity
from wikiweave.vectors.arrays import Vectors

NO_MATCH = 0.5
SOFTNESS = 0.1

_SUMMARIES = (
    "score",
    "title",
    "mutual",
    "title_cosine",
    "wording",
    "content",
    "meaning",
    "translations",
)
_OF_EACH_SUMMARY = (
    *("of_wholes", "with_a_part", "of_two_parts", "greater_lead", "lesser_lead"),
    *("at_any_level_greater_lead", "at_any_level_lesser_lead"),
)
# With their monotone constraints.
FEATURES = {
    **{field.name: 1 for field in (*fields(TitleSimilarity), *fields(ContentSimilarity))},
    "establishment": 0,
    **{f"{summary}_{name}": 1 for summary in _SUMMARIES for name in _OF_EACH_SUMMARY},
    **{f"{name}_{side}_pull": 1 for name in ("score", "content") for side in ("greater", "lesser")},
    "stronger_rival": -1,
    "weaker_rival": -1,
    "depth_gap": -1,
    "depth": 0,
    **{f"{side}_{of}": 0 for of in ("size", "share", "parts") for side in ("lesser", "greater")},
    "sections": 0,
    "fewer_sections": 0,
    "trust": 0,
    "disorder": -1,
}
Feature = tuple[str, Vectors]


def section_rows(evidence: SectionEvidence) -> Vectors:
    """A row of `FEATURES` for each pair of top sections, of which each article must have one."""
    shape = len(evidence.source.tops), len(evidence.target.tops)
    found = dict((*_similarity(evidence), *_shape(evidence)))
    columns = [np.broadcast_to(found[name], shape).ravel() for name in FEATURES]
    return np.stack(columns, axis=1, dtype=np.float32)


def _similarity(evidence: SectionEvidence) -> Iterator[Feature]:
    tops = np.ix_(evidence.source.tops, evidence.target.tops)
    for name, values in (vars(evidence.titles) | vars(evidence.content)).items():
        yield name, values[tops]
    summaries = {
        "score": evidence.score,
        "title": evidence.title_score,
        "mutual": evidence.titles.mutual,
        "title_cosine": evidence.titles.cosine,
        "wording": evidence.titles.translated,
        "translations": evidence.content.translations,
        "content": evidence.content_score,
        "meaning": evidence.content.meaning,
    }
    for name, values in summaries.items():
        whole, one_part, two_parts = _by_level(values, evidence.source, evidence.target)
        yield f"{name}_of_wholes", whole
        yield f"{name}_with_a_part", one_part
        yield f"{name}_of_two_parts", two_parts
        for kind, best in (("", whole), ("_at_any_level", np.fmax(whole, one_part))):
            leads = lead(best), lead(best.T).T
            yield f"{name}{kind}_greater_lead", np.fmax(*leads)
            yield f"{name}{kind}_lesser_lead", np.fmin(*leads)
    yield from _pulls(evidence)
    rivals = _rival(evidence.score[tops]), _rival(evidence.score[tops].T).T
    yield "stronger_rival", np.fmax(*rivals)
    yield "weaker_rival", np.fmin(*rivals)


def _pulls(evidence: SectionEvidence) -> Iterator[Feature]:
    """The share of either section whose parts find their best matches in the other."""
    sides = evidence.source, evidence.target
    content = np.nan_to_num(evidence.content_score)
    for name, scores in (("score", evidence.score), ("content", content)):
        ours, theirs = _pull(scores, *sides), _pull(scores.T, *sides[::-1]).T
        yield f"{name}_greater_pull", np.maximum(ours, theirs)
        yield f"{name}_lesser_pull", np.minimum(ours, theirs)


def _pull(scores: Vectors, source: Outline, target: Outline) -> Vectors:
    best = np.array([scores[:, top : target.ends[top]].max(axis=1) for top in target.tops]).T
    votes = softmax(np.pad(best, ((0, 0), (0, 1)), constant_values=NO_MATCH) / SOFTNESS, axis=1)
    weights = source.contains[source.tops] * np.sqrt(
        [1 + len(s.text) for s in source.version.sections]
    )
    return np.asarray(weights @ votes[:, :-1] / weights.sum(axis=1, keepdims=True))


def _shape(evidence: SectionEvidence) -> Iterator[Feature]:
    outlines = evidence.source, evidence.target
    depths = [np.array(outline.depths) for outline in outlines]
    yield "depth_gap", np.abs(np.subtract.outer(*depths))
    yield "depth", np.add.outer(*depths) / 2
    characters = [o.contains[o.tops] @ [len(s.text) for s in o.version.sections] for o in outlines]
    measures = {
        "size": [np.log1p(counts) for counts in characters],
        "share": [counts / max(counts.sum(), 1) for counts in characters],
        "parts": [np.array([len(o.subtree(top)) for top in o.tops]) for o in outlines],
    }
    for name, sides in measures.items():
        yield f"lesser_{name}", np.minimum.outer(*sides)
        yield f"greater_{name}", np.maximum.outer(*sides)
    yield "sections", np.array(np.log(depths[0].size * depths[1].size))
    yield "fewer_sections", np.array(min(map(len, depths)))
    yield "trust", np.array(evidence.trust)
    yield "disorder", _disorder(evidence.score[np.ix_(*(o.tops for o in outlines))])


def _by_level(values: Vectors, source: Outline, target: Outline) -> tuple[Vectors, ...]:
    """The two sections' own value, the best of one with a subsection, and that of two."""
    of_parts = _best_parts(values, source)
    one_part = np.fmax(of_parts[:, target.tops], _best_parts(values[source.tops].T, target).T)
    return values[np.ix_(source.tops, target.tops)], one_part, _best_parts(of_parts.T, target).T


def _best_parts(values: Vectors, outline: Outline) -> Vectors:
    parts = (values[top + 1 : outline.ends[top]] for top in outline.tops)
    return np.array([np.fmax.reduce(rows, initial=np.nan) for rows in parts])


def _rival(values: Vectors) -> Vectors:
    """The best other value of each row."""
    padded = np.pad(np.nan_to_num(values), ((0, 0), (0, 1)))
    second, first = np.sort(padded)[:, -2:].T[:, :, None]
    return np.asarray(np.where(values == first, second, first))


def lead(values: Vectors) -> Vectors:
    """How far each value is above the best other one of its row."""
    return values - _rival(values)


def _disorder(scores: Vectors) -> Vectors:
    """The share of the clearest matches that a pair would cross."""
    clear = (lead(scores) > 0) & (lead(scores.T).T > 0)
    rows, columns = (
        np.sign(np.arange(size)[:, None] - places)
        for size, places in zip(scores.shape, np.nonzero(clear), strict=True)
    )
    crossed = (np.abs(rows) @ np.abs(columns).T - rows @ columns.T) / 2
    return np.asarray(crossed / max(clear.sum(), 1))
