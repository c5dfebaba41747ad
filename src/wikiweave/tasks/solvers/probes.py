"""Probes, which train nothing: the cosine of two words, at the layer that is best on dev."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.stats import rankdata
from torch import Tensor, nn

from wikiweave.progress import progress
from wikiweave.tasks.examples import LanguageSplit, Mention, Span, WordPair
from wikiweave.tasks.job import Predictions, Predictor, SolverInput
from wikiweave.tasks.solvers.encoding import TaskEncoder, around

Use = tuple[str, Sequence[Span]]
USES_PER_STEP = 512


def word_cosines(job: SolverInput) -> Predictor:
    """One layer serves all languages. Each has its own threshold, or else that of English."""
    encoder = TaskEncoder(job.model, job.recipe.max_length)

    def cosines(
        part: LanguageSplit, pairs: Sequence[WordPair], counts: Counter[str]
    ) -> NDArray[np.float32]:
        uses = [(p.first, p.first_spans) for p in pairs] + [
            (p.second, p.second_spans) for p in pairs
        ]
        name = f"{job.task.name}, {part.lang} {part.split}"
        firsts, seconds = _states(encoder, uses, name, counts).float().chunk(2)
        return (firsts * seconds).sum(2).T.numpy()

    tuning = {
        lang: (
            cosines(LanguageSplit(lang, "dev"), pairs, Counter()),
            np.array([p.gold == "1" for p in pairs]),
        )
        for lang, pairs in job.tuning.items()
    }
    layer = _chosen_layer(job, encoder, np.mean([_auc(*dev) for dev in tuning.values()], axis=0))

    def predict(part: LanguageSplit, pairs: Sequence[WordPair]) -> Predictions:
        counts, lang = (
            Counter[str](),
            part.lang if part.lang in tuning else min(tuning, key="en".__ne__),
        )
        counts[f"pairs without a dev set, which took the threshold of {lang}"] = len(pairs) * (
            lang != part.lang
        )
        counts[f"examples read from layer {layer}"] = len(pairs)
        dev, is_same = tuning[lang]
        # It accepts as many dev pairs as are true. The most accurate threshold is far noisier.
        threshold = np.quantile(dev[layer], 1 - is_same.mean())
        found = cosines(part, pairs, counts)[layer]
        answers = {p.id: str(int(c > threshold)) for p, c in zip(pairs, found, strict=True)}
        auc = _auc(found[None], np.array([pair.gold == "1" for pair in pairs]))[0]
        return Predictions(answers, counts, {"auc": 100 * float(auc)})

    return predict


def nearest_titles(job: SolverInput) -> Predictor:
    """Answer the nearest title. The task lists no candidates, so all of its titles compete."""
    encoder = TaskEncoder(job.model, job.recipe.max_length)

    def nearest(lang: str, mentions: Sequence[Mention], counts: Counter[str]) -> list[list[str]]:
        titles = sorted({t for one in job.data.required(LanguageSplit(lang)) for t in one.gold})
        # A qualifier, as in `Mercury (planet)`, is context.
        names = [(t.replace("_", " "), [(0, len(t.partition("_(")[0]))]) for t in titles]
        senses, words = (
            _states(encoder, uses, f"{job.task.name}, {lang}", counts).float().transpose(0, 1)
            for uses in (names, [(one.text, [one.span]) for one in mentions])
        )
        return [[titles[row] for row in rows] for rows in (words @ senses.mT).argmax(2).tolist()]

    dev = job.tuning["en"]
    right = [
        [t in one.gold for t, one in zip(titles, dev, strict=True)]
        for titles in nearest("en", dev, Counter())
    ]
    layer = _chosen_layer(job, encoder, np.mean(right, axis=1))

    def predict(part: LanguageSplit, mentions: Sequence[Mention]) -> Predictions:
        counts = Counter({f"examples read from layer {layer}": len(mentions)})
        titles = nearest(part.lang, mentions, counts)[layer]
        return Predictions({m.id: [t] for m, t in zip(mentions, titles, strict=True)}, counts)

    return predict


def _states(encoder: TaskEncoder, uses: Sequence[Use], name: str, counts: Counter[str]) -> Tensor:
    """Return unit vectors by use and layer. They are zero for a word that has no token."""
    items, rows = [], []
    for row, (subwords, (_, spans)) in enumerate(
        zip(encoder.subwords([text for text, _ in uses]), uses, strict=True)
    ):
        tokens, positions = around(subwords.tokens, subwords.within(spans), encoder.token_budget(1))
        counts["contexts shortened to fit"] += len(tokens) < len(subwords.tokens)
        counts["targets lost"] += not positions
        if positions:
            item, (start,) = encoder.with_special_tokens(tokens)
            item.groups = [[start + position for position in positions]]
            items.append(item)
            rows.append(row)
    layers = encoder.network.config.num_hidden_layers + 1
    vectors = torch.zeros(len(uses), layers, encoder.width, dtype=torch.float16)
    with progress(name, len(items)) as advance:
        for first in range(0, len(items), USES_PER_STEP):
            step = slice(first, first + USES_PER_STEP)
            means = torch.stack([states.mean(1) for states in encoder.every_layer(items[step])])
            vectors[rows[step]] = nn.functional.normalize(means, dim=2).half().cpu()
            advance(len(means))
    return vectors


def _auc(scores: NDArray[np.float32], is_same: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Return, for each row, how often a true pair scores above a false one."""
    true, false = int(is_same.sum()), int((~is_same).sum())
    wins = rankdata(scores, axis=1)[:, is_same].sum(1) - true * (true + 1) / 2
    return np.asarray(wins / max(true * false, 1))


def _chosen_layer(job: SolverInput, encoder: TaskEncoder, dev_scores: NDArray[np.float64]) -> int:
    asked = job.recipe.layer
    return int(dev_scores.argmax()) if asked is None else encoder.layer_number(asked)
