"""The encoder's own reading of a few sentences, which is surer than token vectors but slow."""

from collections.abc import Sequence

import numpy as np
from scipy.ndimage import uniform_filter1d

from wikiweave.vectors.arrays import Indices, Vectors, unit_length
from wikiweave.vectors.encoders import Encoder

# About a second and a half of LaBSE on two cores.
TOKENS_READ = 1_100
LANGUAGE_SHARE = 0.7
PHRASE_TOKENS = 5
FEATURES = ("found", "least_found", "found_mutually", "found_over_chance", "worst_phrase", "cosine")


def read_closely(
    ours: Sequence[str], theirs: Sequence[str], order: Indices, likest: Indices, encoder: Encoder
) -> Vectors:
    """A row of `FEATURES` for each of our sentences, which is NaN if it was not read.

    They are read in `order`, each with its `likest` few of theirs, until `TOKENS_READ` is spent.
    """
    rows = np.full((len(ours), len(FEATURES)), np.nan, np.float32)
    chosen, texts = [], dict[str, int]()
    for row in order.tolist():
        wanted = [ours[row], *(theirs[other] for other in likest[row])]
        texts |= dict(zip(wanted, encoder.count_tokens(wanted), strict=True))
        if sum(texts.values()) > TOKENS_READ:
            break
        chosen.append(row)
    if not chosen:
        return rows
    sides = [ours[row] for row in chosen], [theirs[other] for other in np.unique(likest[chosen])]
    (our_sentences, our_tokens), (their_sentences, their_tokens) = (
        _read(s, encoder) for s in sides
    )
    for row in chosen:
        own, others = ours[row], [theirs[other] for other in likest[row]]
        cosines = our_tokens[own] @ np.concatenate([their_tokens[text] for text in others]).T
        found, is_mutual = cosines.max(axis=1), (cosines == cosines.max(axis=0)).any(axis=1)
        rows[row] = (
            found.mean(),
            np.quantile(found, 0.3),
            (found * is_mutual).mean(),
            found.mean() - cosines.mean(),
            uniform_filter1d(found, PHRASE_TOKENS).min(),
            max(our_sentences[own] @ their_sentences[text] for text in others),
        )
    return rows


def _read(texts: Sequence[str], encoder: Encoder) -> tuple[dict[str, Vectors], dict[str, Vectors]]:
    """By text, its vector, and its tokens' vectors less most of their language's mean."""
    sentences, tokens = zip(*encoder.read(texts), strict=True)
    mean = LANGUAGE_SHARE * np.concatenate(tokens).mean(axis=0)
    centred = (unit_length(vectors - mean) for vectors in tokens)
    return dict(zip(texts, sentences, strict=True)), dict(zip(texts, centred, strict=True))
