"""What a run needs before its first step: a vocabulary, examples and a starting head."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
import pyarrow.parquet as pq
import torch

from wikiweave.engine.local import Engine
from wikiweave.errors import InputError
from wikiweave.links.checkpoints import History, save_checkpoint
from wikiweave.links.examples import Examples, write_examples
from wikiweave.links.model import LinkModel
from wikiweave.links.paragraphs import Anchor, Paragraph, choose_vocabulary, read_paragraphs
from wikiweave.links.run_folder import LinkRun, labels_of
from wikiweave.links.windows import tokenise
from wikiweave.progress import log, progress
from wikiweave.storage import replacing
from wikiweave.workspace.folder import Workspace

TITLES_PER_STEP = 1024
CALIBRATION_WINDOWS = 128
MAX_CALIBRATION_LINKS = 512


def prepare_run(ws: Workspace, engine: Engine, run: LinkRun) -> LinkModel:
    """Fill the run's folder. Its record comes last, so that it never looks ready too soon."""
    vocabulary = choose_vocabulary(ws, engine, run.config.concepts)
    if len(vocabulary) < 2:
        raise InputError(
            f"{ws.root}: its training articles link to fewer than two concepts, so there is "
            "nothing to learn. Build it with a concept table that covers the links' targets."
        )
    run.concepts = len(vocabulary)
    model = LinkModel(run.model, run.concepts, run.config)
    _write_examples(ws, engine, run, model, labels_of(vocabulary))
    titles = _title_vectors(model, vocabulary["title"].to_pylist())
    sample = open_examples(run, model).draw(CALIBRATION_WINDOWS, np.random.default_rng(0))
    counts = torch.tensor(vocabulary["links"].to_pylist(), device=model.device)
    with torch.no_grad():
        anchors = model.anchor_vectors(sample)[:MAX_CALIBRATION_LINKS]
    model.head.start_from_titles(titles, counts, anchors, model.labels_of(sample)[: len(anchors)])
    with replacing(run.vocabulary_file) as scratch:
        pq.write_table(vocabulary, scratch)
    save_checkpoint(run.untrained_file, model, None, History())
    run.save()
    return model


def open_examples(run: LinkRun, model: LinkModel) -> Examples:
    files = {lang: run.examples_file(lang) for lang in run.examples}
    return Examples(files, run.config, model.mask_token)


def _write_examples(
    ws: Workspace, engine: Engine, run: LinkRun, model: LinkModel, labels: dict[str, int]
) -> None:
    unused: Counter[str] = Counter()

    def prose(lang: str) -> Iterator[Paragraph]:
        for paragraph in read_paragraphs(ws, engine, lang, labels, unused, held_out=False):
            if paragraph.kind == "prose":
                yield paragraph
            else:
                unused[paragraph.kind.replace("_", " ")] += len(paragraph.anchors)

    work = {
        lang: ws.table("links", lang).manifest.rows for lang in run.config.languages or ws.languages
    }
    with progress("Tokenising paragraphs", sum(work.values())) as advance:
        for lang, amount in work.items():
            tokenised = tokenise(prose(lang), model.tokenizer, run.config.max_length)
            windows = (window for _, windows in tokenised for window in windows)
            count, links = write_examples(run.examples_file(lang), windows)
            if count:
                run.examples[lang], run.links[lang] = count, links
            advance(amount)
    run.unused_links = dict(unused)
    if empty := ", ".join(lang for lang in work if lang not in run.examples):
        cause = f"{ws.root}: no prose paragraph in {empty} links to a concept of the vocabulary"
        if run.config.languages or not run.examples:
            raise InputError(f"{cause}. Choose other --languages, or add a fuller concept table.")
        log.warning("%s. Training on the other languages.", cause)


@torch.no_grad()
def _title_vectors(model: LinkModel, titles: list[str]) -> torch.Tensor:
    """Each title is read as if it were an anchor, by the encoder that is about to be trained."""
    paragraphs = (Paragraph(None, "prose", title, [Anchor(0, len(title), 0)]) for title in titles)
    windows = [window for _, (window,) in tokenise(paragraphs, model.tokenizer, 64)]
    vectors = []
    with progress(f"Encoding {len(titles):,} concepts", len(titles)) as advance:
        for start in range(0, len(windows), TITLES_PER_STEP):
            vectors.append(model.anchor_vectors(windows[start : start + TITLES_PER_STEP]))
            advance(len(vectors[-1]))
    return torch.cat(vectors)
