"""How well aligned word vectors translate the anchors that were held out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wikiweave.errors import InputError
from wikiweave.progress import log, progress
from wikiweave.vectors.arrays import Vectors, chunks, nearest_cosines, unit_length
from wikiweave.vectors.word_alignment import WordVectorPair, read_rotations
from wikiweave.vectors.word_vectors import WordVectors
from wikiweave.workspace.folder import Workspace, open_workspace
from wikiweave.workspace.pairs import chosen_pairs, pair_name

CSLS_NEIGHBOURS = 10
SEARCHED_WORDS = 50_000


@dataclass(frozen=True, kw_only=True)
class WordTranslation:
    source_lang: str
    target_lang: str
    anchors: str
    """`wikidata` or `identical`."""
    measure: str
    """`cosine` or `csls`."""
    words: int
    precision_at_1: float
    precision_at_5: float
    precision_at_10: float


def evaluate_vectors(
    workspace: str | Path, *, pairs: str | Sequence[str] | None = None
) -> list[WordTranslation]:
    """Translate held-out one-word titles, searching the target's commonest words."""
    ws = open_workspace(workspace)
    wanted = chosen_pairs(ws, pairs)
    aligned = [pair for pair in wanted if ws.find("word_alignments", pair_name(*sorted(pair)))]
    if not aligned or (pairs and aligned != wanted):
        raise InputError(
            f"{ws.root}: those word vectors are not aligned yet. "
            f"Run `wikiweave vectors align -w {ws.root}`."
        )
    results: list[WordTranslation] = []
    with progress("Translating held-out words", len(aligned)) as advance:
        for source, target in aligned:
            results += _translations(ws, source, target)
            advance(1)
    if untested := set(aligned) - {(result.source_lang, result.target_lang) for result in results}:
        log.warning("%d pairs have no held-out title that is one known word.", len(untested))
    return results


def _translations(ws: Workspace, source_lang: str, target_lang: str) -> Iterator[WordTranslation]:
    a, b = sorted((source_lang, target_lang))
    table = ws.table("word_alignments", pair_name(a, b))
    ws.require_current([table], "wikiweave vectors align")
    source, target = (
        WordVectors.read(ws.table("word_vectors", lang)) for lang in (source_lang, target_lang)
    )
    answers: dict[int, list[int]] = {}
    for words in WordVectorPair.of(ws, a, b).held_out_words():
        word, answer = words if source_lang == a else words[::-1]
        if word in source.index and target.index.get(answer, SEARCHED_WORDS) < SEARCHED_WORDS:
            answers.setdefault(source.index[word], []).append(target.index[answer])
    if not answers:
        return
    searched = target.vectors[:SEARCHED_WORDS]
    for kind, rotation in read_rotations(table, source_lang).items():
        rotated = unit_length(source.vectors @ rotation)
        hubness = nearest_cosines(searched, rotated[:SEARCHED_WORDS], CSLS_NEIGHBOURS).mean(axis=1)
        for measure, penalty in {"cosine": np.zeros_like(hubness), "csls": hubness / 2}.items():
            ranks = np.array(list(_ranks(rotated, searched, penalty, answers)))
            yield WordTranslation(
                source_lang=source_lang,
                target_lang=target_lang,
                anchors=kind,
                measure=measure,
                words=len(ranks),
                precision_at_1=float((ranks <= 1).mean()),
                precision_at_5=float((ranks <= 5).mean()),
                precision_at_10=float((ranks <= 10).mean()),
            )


def _ranks(
    source: Vectors, target: Vectors, penalty: Vectors, answers: Mapping[int, list[int]]
) -> Iterator[int]:
    for rows in chunks(np.array(list(answers)), len(target)):
        for row, scores in zip(rows, source[rows] @ target.T - penalty, strict=True):
            yield int((scores >= scores[answers[row]].max()).sum())
