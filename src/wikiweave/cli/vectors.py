"""`vectors …`"""

from dataclasses import astuple
from typing import Annotated

from cyclopts import App, Parameter

import wikiweave
from wikiweave.cli.options import JobsFlag, JsonFlag, PairsFlag, WorkspaceFlag, listed
from wikiweave.cli.printing import print_json, print_table
from wikiweave.errors import InputError

app = App(name="vectors", help="Word vectors, and their alignment across languages.")


@app.command
def train(
    *,
    workspace: WorkspaceFlag,
    languages: str | None = None,
    load: Annotated[list[str] | None, Parameter(consume_multiple=True)] = None,
    dimensions: int = 100,
    epochs: int = 3,
    jobs: JobsFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Train fastText vectors on the corpus, or read them from files.

    Parameters
    ----------
    languages
        Those to train. By default all, unless files are loaded.
    load
        A language and its .vec or .bin file, as in en=wiki.en.vec. May be repeated.
    dimensions
        The length of a trained vector.
    epochs
        Passes over the corpus.
    """
    files = {}
    for entry in load or []:
        lang, _, files[lang] = entry.partition("=")
        if not files[lang]:
            raise InputError(f"--load {entry}: names no language or no file. Write en=wiki.en.vec.")
    trained = wikiweave.train_vectors(
        workspace,
        languages=listed(languages),
        files=files,
        dimensions=dimensions,
        epochs=epochs,
        jobs=jobs,
    )
    if as_json:
        print_json({"languages": trained})
        return
    print_table(
        ("language", "words", "from"), ((t.lang, t.words, t.file or "the corpus") for t in trained)
    )


@app.command
def align(
    *,
    workspace: WorkspaceFlag,
    pairs: PairsFlag = None,
    jobs: JobsFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Rotate the languages' vectors onto each other, on Wikidata titles and on identical words."""
    aligned = wikiweave.align_vectors(workspace, pairs=listed(pairs), jobs=jobs)
    if as_json:
        print_json({"pairs": aligned})
        return
    print_table(
        ("pair", "Wikidata anchors", "identical words"),
        ((f"{a.source_lang}-{a.target_lang}", *a.anchors.values()) for a in aligned),
    )


@app.command
def evaluate(
    *, workspace: WorkspaceFlag, pairs: PairsFlag = None, as_json: JsonFlag = False
) -> None:
    """Give the precision of word translation on the anchors that were held out."""
    results = wikiweave.evaluate_vectors(workspace, pairs=listed(pairs))
    if as_json:
        print_json({"pairs": results})
        return
    header = "from", "to", "anchors", "measure", "words", "P@1", "P@5", "P@10"
    print_table(header, map(astuple, results))
