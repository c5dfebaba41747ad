"""`python -m tests.tasks.task_outputs` pins what each task gives on the samples.

The samples are easy, so predictions alone would hide most changes. Losses, vectors and
probabilities are pinned too.
"""

import json
import shutil
import sys
import zlib
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest
import torch
from safetensors.torch import load_file, save_file

import wikiweave
from tests.tasks.samples import write_all, write_wsd_en
from wikiweave.links.linking import MentionLinker
from wikiweave.tasks import versions
from wikiweave.tasks.catalogue import TASKS
from wikiweave.tasks.solvers import epochs
from wikiweave.tasks.solvers.retrieval import SentenceEncoder
from wikiweave.tasks.solvers.sense_features import SenseFeatures

PINNED = Path(__file__).with_name("task_outputs.json")
# Its encoder and link run are the same bytes on every machine.
MODELS = Path(__file__).parents[1] / "promises/stored/workspace1-table1-labels1-run1.tar.xz"
SETTINGS = {"rate": 5e-3, "epochs": 2, "batch_size": 16, "max_length": 32, "max_train": 32}
# The other tasks have the same solver in both recipes.
CASES = [
    *((name, "quick") for name in TASKS),
    ("xl-wsd", "published"),
    ("pawsx", "published"),
    ("xl-wic", "probe"),
]
TOLERANCE = {"rel": 1e-4, "abs": 1e-5}


def pinned():
    return json.loads(PINNED.read_bytes())


def current(folder, cases=CASES):
    """Return the versions and the outputs of each case, and those of the sense features."""
    shutil.unpack_archive(MODELS, folder, filter="data")
    _write_encoder(folder / "base", folder / "encoder")
    write_wsd_en(write_all(folder / "data"))
    outputs, numbers, features = {}, [], []
    with pytest.MonkeyPatch.context() as patch, _one_thread():
        patch.chdir(folder)
        patch.setenv("WIKIWEAVE_CACHE", str(folder / "cache"))
        _compute_alike_everywhere(patch)
        _watch(patch, epochs, "_update", lambda given, _: numbers.append(given[2].item()))
        _watch(patch, SentenceEncoder, "vectors", lambda _, rows: numbers.append(_summary(rows)))
        _watch(patch, MentionLinker, "__call__", lambda _, best: numbers.extend(p for _, p in best))
        _watch(patch, SenseFeatures, "of", lambda _, rows: features.append(_summary(rows)))
        for name, recipe in cases:
            model = "run" if name == "hipe2022" else "encoder"
            (result,) = wikiweave.run_tasks(name, model, "data", recipe=recipe, settings=SETTINGS)
            output = {f"number {index}": value for index, value in enumerate(numbers)}
            outputs[f"{name} {recipe}"] = {
                "versions": versions.versions_of(TASKS[name]),
                "output": output | dict(_figures(result)),
            }
            if (name, recipe) == CASES[0]:
                outputs["sense features"] = {
                    "versions": {"sense features": versions.SENSE_FEATURES_VERSION},
                    "output": {f"number {index}": value for index, value in enumerate(features)},
                }
            numbers.clear()
    return outputs


def unversioned_changes(old, new):
    """Return the cases whose output has changed while their versions have not."""
    return [
        name
        for name in new
        if name in old
        and new[name]["versions"] == old[name]["versions"]
        and not _are_close(new[name]["output"], old[name]["output"])
    ]


def _are_close(new, old):
    return new.keys() == old.keys() and all(
        new[name] == (pytest.approx(value, **TOLERANCE) if isinstance(value, float) else value)
        for name, value in old.items()
    )


def _write_encoder(base, folder):
    """Copy the encoder with larger weights, since new layers leave their input almost as it is."""
    shutil.copytree(base, folder)
    config = json.loads((base / "config.json").read_bytes())
    (folder / "config.json").write_text(json.dumps(config | {"attention_probs_dropout_prob": 0}))
    weights = load_file(base / "model.safetensors")
    larger = {name: 8 * w for name, w in weights.items() if "layer" in name and w.dim() == 2}
    save_file(weights | larger, folder / "model.safetensors", {"format": "pt"})


def _compute_alike_everywhere(patch):
    """Use float32 on the CPU, and dropout masks that do not come from Intel's MKL."""

    def dropout(states, p=0.5, training=True, inplace=False):
        return states * (torch.rand(states.shape) >= p) / (1 - p) if training else states

    patch.setattr(torch.nn.functional, "dropout", dropout)
    patch.setenv("WIKIWEAVE_DEVICE", "cpu")
    patch.setattr("wikiweave.vectors.precision.has_bfloat16", lambda device: False)


@contextmanager
def _one_thread():
    """On so small a model, threads mostly wait for each other."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def _watch(patch, owner, name, record):
    function = getattr(owner, name)

    def watched(*arguments):
        record(arguments, result := function(*arguments))
        return result

    patch.setattr(owner, name, watched)


def _summary(matrix):
    """Return a sum in which each cell has its own weight, so that order matters too."""
    return float(matrix.ravel() @ np.cos(np.arange(matrix.size)) / matrix.size**0.5)


def _figures(result):
    for lang, scored in result.languages.items():
        predictions = (result.folder / scored.predictions).read_bytes()
        figures = {"predictions": f"{zlib.crc32(predictions):08x}", "baseline": scored.baseline}
        figures |= {"examples": scored.examples, **scored.scores, **scored.counts}
        yield from ((f"{lang} {name}", value) for name, value in figures.items())


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        found = current(Path(scratch))
    if PINNED.exists() and (changed := unversioned_changes(pinned(), found)):
        sys.exit(f"First raise the version in tasks/versions.py of: {', '.join(changed)}")
    lines = (f"{json.dumps(name)}: {json.dumps(case)}" for name, case in found.items())
    PINNED.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
