"""The stage that gives each language fastText vectors, from its corpus or from a file."""

import logging
import struct
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wikiweave.engine.local import Engine
from wikiweave.engine.parts import Stage, TableJob
from wikiweave.errors import InputError, require_at_least, require_extra
from wikiweave.languages import title_key, wiki_codes
from wikiweave.progress import progress
from wikiweave.vectors.arrays import unit_length
from wikiweave.vectors.word_vectors import SCHEMA, WordVectors
from wikiweave.vectors.words import words_of
from wikiweave.workspace.folder import WorkspaceUpdate, update_workspace
from wikiweave.workspace.table import Table, Tally

DIMENSIONS = 100
EPOCHS = 3
MAX_DIMENSIONS = 2000
MAX_WORDS = 200_000
MIN_COUNT = 3
# Bounds the memory of training.
MAX_TRAINED_WORDS = 500_000


@dataclass(frozen=True)
class TrainedVectors:
    lang: str
    words: int
    file: str | None
    """Where they were read from, if they were not trained."""


def train_vectors(
    workspace: str | Path,
    *,
    languages: str | Sequence[str] = (),
    files: Mapping[str, str | Path] | None = None,
    dimensions: int = DIMENSIONS,
    epochs: int = EPOCHS,
    jobs: int | None = None,
) -> list[TrainedVectors]:
    """Train fastText vectors for `languages`, and read those of `files`: `.vec` or `.bin` by code.

    With neither, every language of the workspace is trained.
    """
    require_at_least(1, dimensions=dimensions, epochs=epochs)
    if dimensions > MAX_DIMENSIONS:
        raise InputError(f"dimensions is {dimensions}, but must be at most {MAX_DIMENSIONS}.")
    require_extra("fasttext", "Making word vectors")
    with update_workspace(workspace) as ws:
        trained = [ws.language(code) for code in wiki_codes(languages)]
        training: dict[str, Any] = {"dimensions": dimensions, "epochs": epochs}
        params = dict.fromkeys(trained if trained or files else ws.languages, training)
        params |= {ws.language(lang): _stamp(Path(file)) for lang, file in (files or {}).items()}
        _write_tables(ws, params, Engine(jobs))
    return [
        TrainedVectors(lang, ws.table("word_vectors", lang).manifest.rows, of_lang.get("file"))
        for lang, of_lang in params.items()
    ]


def ensure_word_vectors(ws: WorkspaceUpdate, languages: Sequence[str], engine: Engine) -> None:
    """Bring each language's vectors up to date, in the way that they were last made."""
    require_extra("fasttext", "Making word vectors")
    params = {}
    for lang in languages:
        table = ws.find("word_vectors", lang)
        is_known = table is not None and table.is_complete()
        default = {"dimensions": DIMENSIONS, "epochs": EPOCHS}
        params[lang] = table.manifest.recipe.params if table and is_known else default
    _write_tables(ws, params, engine)


def _stamp(file: Path) -> dict[str, Any]:
    if not file.is_file():
        raise InputError(f"{file}: no such file. Check the path.")
    stat = file.stat()
    return {"file": str(file.resolve()), "size": stat.st_size, "changed": stat.st_mtime_ns}


def _write_tables(
    ws: WorkspaceUpdate, params: Mapping[str, dict[str, Any]], engine: Engine
) -> None:
    jobs = []
    for lang, settings in params.items():
        sections = ws.table("sections", lang)
        jobs.append(TableJob(lang, (sections, settings, engine.jobs), [sections], settings))
    # Training has threads and a progress bar of its own, so one machine trains one wiki at a time.
    runner = Engine(1, engine.budget.size) if engine.is_local else engine
    description = "" if engine.is_local else "Training word vectors"
    runner.run_stage(ws, Stage("word_vectors", description, _vectors, SCHEMA, jobs))


def _vectors(shard: tuple[Table, dict[str, Any], int], tally: Tally) -> Iterator[pa.RecordBatch]:
    logging.getLogger("gensim").setLevel(logging.ERROR)
    sections, settings, threads = shard
    if "file" in settings:
        model = _read_model(Path(settings["file"]))
        if not model.vectors.size or not np.isfinite(model.vectors).all():
            raise InputError(
                f"{settings['file']}: has no vectors, or a value that is not a number. "
                "Download or export it again."
            )
    else:
        model = _train_model(sections, sections.workspace_folder, threads, **settings)
    vectors = _kept_vectors(model, sections)
    tally["dropped"]["rare, or another spelling"] = max(len(model) - len(vectors.words), 0)
    yield vectors.to_batch()


def _read_model(file: Path) -> Any:
    from gensim.models import KeyedVectors
    from gensim.models.fasttext import load_facebook_vectors

    try:
        if ".bin" in file.name.lower():
            return load_facebook_vectors(str(file))
        return KeyedVectors.load_word2vec_format(str(file), limit=MAX_WORDS, encoding="utf-8-sig")
    except (
        *(OSError, EOFError, ValueError, AssertionError),
        *(MemoryError, OverflowError, NotImplementedError, struct.error),
    ) as error:
        raise InputError(
            f"{file}: cannot be read as word vectors ({str(error)[:100]}). Give a whole fastText "
            ".bin file, or a .vec file whose first line holds its numbers of words and dimensions."
        ) from error


def _train_model(sections: Table, scratch: Path, jobs: int, dimensions: int, epochs: int) -> Any:
    from gensim.models import FastText
    from gensim.models.callbacks import CallbackAny2Vec

    with TemporaryDirectory(prefix=".words-", dir=scratch) as folder:
        corpus, words = Path(folder) / "corpus.txt", 0
        with corpus.open("w", encoding="utf-8") as file:
            for line in _lines_of_words(sections):
                file.write(" ".join(line) + "\n")
                words += len(line)
        model = FastText(
            vector_size=dimensions,
            sg=1,
            # Subwords of one length train twice as fast as the usual three to six letters.
            min_n=5,
            max_n=5,
            min_count=MIN_COUNT,
            max_final_vocab=MAX_TRAINED_WORDS,
            max_vocab_size=10 * MAX_TRAINED_WORDS,
            sample=1e-4,
            alpha=0.05,
            bucket=min(2_000_000, 1000 + words // 4),
            workers=jobs,
        )
        model.build_vocab(corpus_file=str(corpus))
        if not len(model.wv):
            return model.wv
        with progress(f"Training word vectors for {sections.shard}", epochs) as advance:
            reporter = CallbackAny2Vec()
            reporter.on_epoch_end = lambda _: advance(1)
            model.train(
                corpus_file=str(corpus), total_words=words, epochs=epochs, callbacks=[reporter]
            )
    return model.wv


def _lines_of_words(sections: Table) -> Iterator[list[str]]:
    with progress(f"Finding the words of {sections.shard}", sections.manifest.rows) as advance:
        for batch in sections.batches(["heading", "text"]):
            for heading, text in zip(*batch.to_pydict().values(), strict=True):
                # The heading joins the first paragraph, which gives its words a context.
                yield from map(words_of, f"{heading} {text}".split("\n"))
            advance(len(batch))


def _kept_vectors(model: Any, sections: Table) -> WordVectors:
    """Vectors of the most frequent words, and of title words that subwords can give one."""
    spellings: dict[str, str] = {}
    for word in filter(None, model.index_to_key[:MAX_WORDS]):
        spellings.setdefault(title_key(word), word)
    for title in sections.read(["key"], pc.field("level") == 2)["key"].unique().to_pylist():
        for word in words_of(title):
            if word not in spellings and word in model and model[word].any():
                spellings[word] = word
    vectors = np.array([model[word] for word in spellings.values()], np.float32)
    vectors = unit_length(vectors.reshape(len(spellings), model.vector_size))
    # The mean vector carries no meaning and differs between languages, so it is subtracted.
    centred = vectors - vectors.sum(axis=0) / (len(vectors) + 1)
    return WordVectors(list(spellings), unit_length(centred))
