"""`python -m tests.promises.stored_work NAME` archives what a user of today's formats stores."""

import json
import shutil
import sys
from contextlib import chdir
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import wikiweave
from tests.models import write_model
from wikiweave.links.run_folder import open_run

STORED = Path(__file__).with_name("stored")
LABELS = "source_lang,source_title,target_lang,target_title\nen,Awards,es,Galardones\n"


def contents():
    """What the working folder's workspace, labels and run hold, as the public API tells it."""
    wikiweave.export_labels("ws", "labels.tsv")
    wikiweave.export_alignments("ws", "alignments.tsv", top=2)
    wikiweave.evaluate_links("run", "ws", languages=["es"], predictions="predictions.jsonl")
    predictions = map(json.loads, Path("predictions.jsonl").read_text("utf-8").splitlines())
    languages = wikiweave.corpus_info("ws").languages
    return {
        "languages": {
            lang: {name: value for name, value in asdict(info).items() if value is not None}
            for lang, info in languages.items()
        },
        "labels": Path("labels.tsv").read_text("utf-8").splitlines(),
        "alignments": Path("alignments.tsv").read_text("utf-8").splitlines(),
        "links": [[link["anchor"], link["visible"][0]] for link in predictions],
    }


def store(archive):
    for file in wikiweave.sample_inputs():
        if file.name.startswith(("enwiki", "eswiki", "concepts")):
            Path("dumps").mkdir(exist_ok=True)
            shutil.copy(file, "dumps")
    wikiweave.build_corpus("dumps", "ws", jobs=1)
    Path("new.csv").write_text(LABELS)
    wikiweave.import_labels("new.csv", "ws", labeller="test")
    wikiweave.align_sections("ws", encoder="none", jobs=1)
    base = write_model("base", width=8)
    wikiweave.train_links("ws", base, "run", wikiweave.TrainConfig(steps=5, trained_layers=1))
    # The base model travels with the run.
    run = open_run("run")
    run.model = base
    run.save()
    shutil.rmtree("run/tensorboard")
    Path("contents.json").write_text(json.dumps(contents()))
    for name in ("new.csv", "labels.tsv", "alignments.tsv", "predictions.jsonl"):
        Path(name).unlink()
    shutil.make_archive(str(archive), "xztar")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        store(STORED / sys.argv[1])
