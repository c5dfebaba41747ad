"""Vectors of words in context, from a frozen encoder. They are kept in the user's cache."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from wikiweave.storage import cache_folder, fingerprint, replacing
from wikiweave.tasks import versions
from wikiweave.tasks.examples import SenseInstance
from wikiweave.tasks.job import SolverInput
from wikiweave.tasks.solvers.encoding import TaskEncoder

SUMMED_LAYERS = 4
SENTENCES_PER_SHARD = 4096


class SenseFeatures:
    """The sum of the last four layers, averaged over a word's subwords."""

    def __init__(self, job: SolverInput) -> None:
        self._job = job

    @cached_property
    def _encoder(self) -> TaskEncoder:
        return TaskEncoder(self._job.model, self._job.recipe.max_length)

    def of(self, instances: Sequence[SenseInstance], name: str) -> NDArray[np.float32]:
        sentences = [
            list(sentence) for _, sentence in groupby(instances, lambda one: id(one.words))
        ]
        starts = range(0, len(sentences), SENTENCES_PER_SHARD)
        shards = (sentences[start : start + SENTENCES_PER_SHARD] for start in starts)
        return np.concatenate([self._shard(shard, name) for shard in shards])

    def _shard(self, sentences: list[list[SenseInstance]], name: str) -> NDArray[np.float32]:
        """Return the vectors of some sentences.

        The cache file is named by its content, so an interrupted pass resumes and other seeds share
        it.
        """
        content = [
            (sentence[0].words, [instance.index for instance in sentence]) for sentence in sentences
        ]
        reader = (
            self._job.model.identity,
            self._job.recipe.max_length,
            versions.SENSE_FEATURES_VERSION,
        )
        path = cache_folder() / "senses-1" / f"{fingerprint([reader, content])}.npy"
        if not path.is_file():
            with replacing(path) as scratch, scratch.open("wb") as file:
                np.save(file, self._encoded(content, name))
        return np.asarray(np.load(path, mmap_mode="r"))

    def _encoded(
        self, content: list[tuple[list[str], list[int]]], name: str
    ) -> NDArray[np.float32]:
        encoder, items = self._encoder, []
        for parts, (_, wanted) in zip(
            encoder.word_items([w for w, _ in content]), content, strict=True
        ):
            word = 0
            for item in parts:
                groups, word = enumerate(item.groups, word), word + len(item.groups)
                item.groups = [group for index, group in groups if index in wanted]
                items += [item] if item.groups else []
        depth = min(SUMMED_LAYERS, encoder.network.config.num_hidden_layers)
        read = encoder.read(items, f"Encoding {name}", range(-depth, 0))
        vectors = {index: rows.cpu().numpy() for index, rows in read}
        return np.concatenate([vectors[index] for index in range(len(items))])
