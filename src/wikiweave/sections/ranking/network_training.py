"""Training the ranker's network, with Adam. It is small enough to need no PyTorch."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import ceil

import numpy as np

from wikiweave.sections.ranking.network import Layers, Network, Scaling
from wikiweave.trees.choice import choice_loss
from wikiweave.trees.training import TrainingRows
from wikiweave.vectors.arrays import Indices
from wikiweave.vectors.groups import Floats

# Several are trained from different starts and averaged, which is as one wider network.
MEMBERS = 4
UNITS = 32
EPOCHS = 16
QUERIES_PER_BATCH = 128
LEARNING_RATE = 0.008
WEIGHT_DECAY = 0.08
# Editors do not all choose the same of several right titles.
EVENNESS = 0.2
MOMENTA = 0.9, 0.999
QUERIES_FOR_IMPORTANCE = 300


def train_network(data: TrainingRows) -> Network:
    """It adds to `data.start`, and the rows of each of `data.queries` must be together."""
    scaling = Scaling.fitted(data.rows)
    inputs, queries = scaling.inputs(data.rows), np.asarray(data.queries)
    bounds = np.append(np.flatnonzero(np.diff(queries, prepend=-1)), len(inputs))
    members = [_train(inputs, data, bounds, np.random.default_rng(seed)) for seed in range(MEMBERS)]
    layers = Layers(
        np.concatenate([member.hidden for member in members], axis=1),
        np.concatenate([member.hidden_bias for member in members]),
        np.concatenate([member.output for member in members]) / MEMBERS,
        np.mean([member.direct for member in members], axis=0),
        np.mean([member.bias for member in members], axis=0),
    )
    network = Network(list(data.features), scaling, layers, {})
    sampled = list(pairwise(bounds))[:: ceil(len(bounds) / QUERIES_FOR_IMPORTANCE)]
    each = [abs(network.contributions(data.rows[start:end])).mean(0) for start, end in sampled]
    effects = np.sum(each, axis=0)
    shares = zip(network.features, (effects / max(effects.sum(), 1e-9)).tolist(), strict=True)
    return replace(network, importances=dict(sorted(shares, key=lambda share: -share[1])))


def _train(
    inputs: Floats, data: TrainingRows, bounds: Indices, random: np.random.Generator
) -> Layers:
    width = inputs.shape[1]
    hidden = random.normal(0, 0.6 / np.sqrt(width), (width, UNITS))
    # An input that training never varied must do nothing when it does vary.
    hidden[~inputs.any(axis=0)] = 0
    starts = hidden, np.zeros(UNITS), random.normal(0, 0.05, UNITS), np.zeros(width), np.zeros(1)
    layers = Layers(*(start.astype(np.float32) for start in starts))
    parameters = list(vars(layers).values())
    means, squares = ([np.zeros_like(parameter) for parameter in parameters] for _ in range(2))
    steps = EPOCHS * ceil((len(bounds) - 1) / QUERIES_PER_BATCH)
    for step, (rows, queries) in enumerate(_batches(bounds, random), 1):
        rate = LEARNING_RATE * min(5 * step / steps, 1.25 * (1 - step / (steps + 1)))
        gradients = _gradients(layers, inputs[rows], data, rows, queries)
        for parameter, gradient, mean, square in zip(
            parameters, gradients, means, squares, strict=True
        ):
            mean += (1 - MOMENTA[0]) * (gradient - mean)
            square += (1 - MOMENTA[1]) * (gradient**2 - square)
            scale = np.sqrt(square / (1 - MOMENTA[1] ** step)) + 1e-6
            parameter -= rate * (mean / (1 - MOMENTA[0] ** step) / scale + WEIGHT_DECAY * parameter)
    return layers


def _batches(bounds: Indices, random: np.random.Generator) -> Iterator[tuple[Indices, Indices]]:
    """Each batch's rows, and which of its queries each belongs to."""
    count = len(bounds) - 1
    for _ in range(EPOCHS):
        for chosen in np.array_split(random.permutation(count), ceil(count / QUERIES_PER_BATCH)):
            sizes = bounds[chosen + 1] - bounds[chosen]
            queries = np.repeat(np.arange(len(chosen)), sizes)
            yield (
                np.arange(len(queries)) + (bounds[chosen] - sizes.cumsum() + sizes)[queries],
                queries,
            )


def _gradients(
    layers: Layers, inputs: Floats, data: TrainingRows, rows: Indices, queries: Indices
) -> list[Floats]:
    """In the order of the fields of `Layers`."""
    activations = layers.activations(inputs)
    log_odds = layers.log_odds(inputs, activations) + (
        0 if data.start is None else data.start[rows]
    )
    loss = choice_loss(queries, data.is_right[rows], data.weights[rows], EVENNESS)
    error = loss(log_odds, None)[0].astype(np.float32)
    hidden_error = np.outer(error, layers.output) * (activations > 0)
    return [
        inputs.T @ hidden_error,
        hidden_error.sum(0),
        error @ activations,
        error @ inputs,
        error.sum(keepdims=True),
    ]
