"""How well another article's sentences account for each sentence of ours."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy import sparse

from wikiweave.sections.matching.word_links import Words, best_links, coverage
from wikiweave.vectors.arrays import Indices, Vectors, largest

# Sentences compete within a block, which bounds the memory.
SENTENCES_PER_BLOCK = 400
RIVALS = 4
LIKEST = 2
MAX_PLACE = 6
# With their monotone constraints, for the chance of being new.
FEATURES = {
    "covered": -1,
    "covered_by_two": -1,
    "covered_anywhere": -1,
    "covering": -1,
    "both_ways": -1,
    "lead_over_their_sentences": -1,
    "lead_over_our_sentences": -1,
    "lead_over_chance": -1,
    "previous": -1,
    "next": -1,
    "in_step": -1,
    "around": -1,
    "numbers_missed": 1,
    "weight": 0,
    "their_weight": 0,
    "their_sentences": 0,
    "place": 0,
    "readable": 0,
}


def sentence_rows(
    ours: Words, theirs: Words, links: sparse.csr_array, places: Vectors
) -> tuple[Vectors, Indices]:
    """For each of our sentences, a row of `FEATURES`, and the likest few of theirs.

    Both sides must have some. `places` says how many sentences of its paragraph come before each.
    """
    links = best_links(links)
    # A word that seems to translate many is weak evidence for any.
    rivals = np.maximum(links.sum(axis=1)[links.tocoo().row], links.sum(axis=0)[links.indices])
    links = sparse.csr_array(
        (links.data / np.maximum(rivals, 1), links.indices, links.indptr), links.shape
    )
    bounds = pairwise([*range(0, len(places), SENTENCES_PER_BLOCK), len(places)])
    blocks, likest = [], []
    for rows in (slice(*ends) for ends in bounds):
        block = ours.texts(rows)
        covered = coverage(block, theirs, links)
        likest.append(largest(covered, LIKEST))
        found = dict(_features(block, theirs, links, covered))
        found["place"] = np.minimum(places[rows], MAX_PLACE)
        blocks.append(np.stack(np.broadcast_arrays(*(found[name] for name in FEATURES)), axis=1))
    return np.concatenate(blocks, dtype=np.float32), np.concatenate(likest)


def _features(
    ours: Words, theirs: Words, links: sparse.csr_array, covered: Vectors
) -> Iterator[tuple[str, Vectors]]:
    covering = coverage(theirs, ours, links.T).T
    both = np.sqrt(covered * covering)
    rows, best = np.arange(len(both)), (covered + both).argmax(axis=1)
    own = both[rows, best]
    yield "covered", covered[rows, best]
    yield "covering", covering[rows, best]
    yield "both_ways", own
    yield "covered_by_two", coverage(ours, theirs.with_next(), links).max(axis=1)
    anywhere = np.minimum(links.sum(axis=1), 1)
    weights, their_weights = ours.weighted.sum(axis=1), theirs.weighted.sum(axis=1)
    yield "covered_anywhere", ours.weighted @ anywhere / np.maximum(weights, 1e-6)
    yield "numbers_missed", ours.bags.counts.sign() @ (ours.is_number & (anywhere == 0))
    ranked = np.sort(np.pad(both, ((0, 0), (0, RIVALS))), axis=1)[:, -RIVALS - 1 : -1]
    yield "lead_over_their_sentences", own - ranked.mean(axis=1)
    yield "lead_over_our_sentences", own - both.max(axis=0)[best]
    yield "lead_over_chance", covered[rows, best] - covered.mean(axis=1)
    beside = np.pad(own, 2, constant_values=own.mean())
    yield "previous", beside[1:-3]
    yield "next", beside[3:-1]
    yield "around", (beside[:-4] + beside[1:-3] + beside[3:-1] + beside[4:]) / 4
    framed = np.pad(both, 1)
    yield "in_step", framed[rows, best] + framed[rows + 2, best + 2]
    # Where the encoder and the dictionary know few words, even translations have few links.
    yield "readable", np.sort(np.append(both.max(axis=0), own))[-RIVALS:].mean()
    yield "weight", np.log1p(weights)
    yield "their_weight", np.log((1 + their_weights[best]) / (1 + weights))
    yield "their_sentences", np.log(np.float32(len(their_weights)))
