"""What a run needs before its first step: a vocabulary, examples and a starting head."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import torch

from wikiweave.corpus.info import dump_names
from wikiweave.engine.local import Engine
from wikiweave.errors import InputError
from wikiweave.links.data.batches import Batches
from wikiweave.links.data.examples import Shard, write_shard
from wikiweave.links.data.masking import Masker
from wikiweave.links.data.order import Order
from wikiweave.links.data.overlap import Passages
from wikiweave.links.data.paragraphs import Paragraph, ParagraphReader, Split
from wikiweave.links.data.section_pairs import pair_windows
from wikiweave.links.data.vocabulary import choose_vocabulary, rows_by_concept
from wikiweave.links.data.windows import tokenise
from wikiweave.links.model.checkpoints import History, save_checkpoint
from wikiweave.links.model.link_model import LinkModel
from wikiweave.links.model.title_start import start_from_titles, title_rows
from wikiweave.links.run_folder import RUN_FORMAT, LinkRun
from wikiweave.progress import log, progress
from wikiweave.storage import fingerprint, read_versioned, write_versioned
from wikiweave.vectors.models import hub_revision
from wikiweave.workspace.folder import Workspace

CALIBRATION_WINDOWS = 192
OTHER_TITLE_LANGUAGES = 3
MIN_SECTION_PAIRS = 2


def prepare_run(ws: Workspace, run: LinkRun, device: torch.device, engine: Engine) -> LinkModel:
    """Fill the run's folder and return the model.

    `run.json` is written last, and marks it as ready.
    """
    split = Split.training(run.config.validation)
    vocabulary = choose_vocabulary(ws, split, run.config.concepts, engine)
    run.concepts = len(vocabulary)
    run.revision = hub_revision(run.model)
    model = LinkModel(run.model, run.concepts, run.config, device, run.revision)
    run.base_checksum = model.base_checksum
    if run.config.objective != "links" and model.word_head_is_new:
        log.warning("%s: has no MLM head of its own, so that starts untrained.", run.model)
    counts = _write_examples(
        ParagraphReader(ws, split, rows_by_concept(vocabulary), engine), run, model
    )
    if run.config.section_pairs:
        _write_section_pairs(run.config.section_pairs, run, model)
    if run.config.has_link_head and run.config.start == "titles":
        shards = open_shards(run)
        order = Order(list(map(len, shards)), run.config, "calibration")
        batches = range(-(-CALIBRATION_WINDOWS // run.config.batch_size))
        sample = [shards[lang][row] for index in batches for lang, row in order.batch_at(index)]
        rows = title_rows(model, _titles(ws, run, vocabulary))
        start_from_titles(model, rows, counts.to(device), sample)
    run.save_vocabulary(vocabulary)
    save_checkpoint(run.untrained_file, model, None, History())
    run.save()
    return model


def open_shards(run: LinkRun) -> list[Shard]:
    return [Shard(run.examples_file(lang)) for lang in run.examples]


def masker_of(model: LinkModel) -> Masker:
    ordinary = np.setdiff1d(np.arange(len(model.tokenizer)), model.tokenizer.all_special_ids)
    return Masker(model.tokenizer.mask_token_id, ordinary)


def open_batches(run: LinkRun, model: LinkModel) -> Batches:
    sections = Shard(run.sections_file) if run.section_pairs else None
    return Batches(open_shards(run), run.config, masker_of(model), run.concepts, sections)


def _write_section_pairs(path: str, run: LinkRun, model: LinkModel) -> None:
    unused = Counter[str]()
    write_shard(run.sections_file, pair_windows(path, run.config, model.tokenizer, unused))
    run.section_pairs, run.unused_section_pairs = len(Shard(run.sections_file)) // 2, dict(unused)
    if run.section_pairs < MIN_SECTION_PAIRS:
        reasons = "".join(f", {count:,} left out for {why}" for why, count in unused.items())
        raise InputError(
            f"{path}: has {run.section_pairs} pairs to train on{reasons}. "
            "Export more, or choose more --languages."
        )


def _write_examples(reader: ParagraphReader, run: LinkRun, model: LinkModel) -> torch.Tensor:
    """Write the examples, and return how many of their links point to each concept."""
    ws, unused = reader.ws, Counter[str]()
    languages = ws.chosen_languages(run.config.languages)
    work = {lang: ws.table("links", lang).manifest.rows for lang in languages}
    counts, left_out = np.zeros(run.concepts, np.int64), Passages(run.config.leave_out)
    with progress("Tokenising paragraphs", sum(work.values())) as advance:
        for lang, amount in work.items():
            record = _write_language(reader, run, model, lang, left_out)
            unused.update(record["unused"])
            if run.config.leave_out:
                run.overlapping[lang] = record["overlapping"]
            if shard := Shard(run.examples_file(lang)):
                shard_counts = shard.label_counts(run.concepts)
                run.examples[lang], run.links[lang] = len(shard), int(shard_counts.sum())
                run.dumps[lang] = dump_names(ws, lang)
                counts += shard_counts
            advance(amount)
    run.unused_links = dict(unused)
    _check_languages(ws, run, work)
    return torch.from_numpy(counts)


def _write_language(
    reader: ParagraphReader, run: LinkRun, model: LinkModel, lang: str, left_out: Passages
) -> dict[str, Any]:
    """Write a language's examples, unless they exist. Return the counts of what is not in them."""
    config, shard = run.config, run.examples_file(lang)
    stamp = fingerprint(
        [run.inputs, run.concepts, config.validation, config.links, config.max_length]
    )
    stamp_file = shard.with_suffix(".json")
    earlier = (
        read_versioned(stamp_file, RUN_FORMAT) if stamp_file.is_file() and shard.is_file() else {}
    )
    if earlier.get("stamp") == stamp:
        return earlier
    stamp_file.unlink(missing_ok=True)
    read = reader.scored if config.links == "scored" else reader.with_all_links
    record: dict[str, Any] = {"stamp": stamp, "unused": Counter[str](), "overlapping": 0}

    def kept() -> Iterator[Paragraph]:
        for paragraph in read(lang, record["unused"]):
            if left_out.overlap(paragraph.text):
                record["overlapping"] += 1
                record["unused"]["overlaps `leave_out`"] += len(paragraph.anchors)
            else:
                yield paragraph

    tokenised = tokenise(kept(), model.tokenizer, config.max_length)
    write_shard(shard, (window for _, windows in tokenised for window in windows))
    write_versioned(stamp_file, RUN_FORMAT, record)
    return record


def _check_languages(ws: Workspace, run: LinkRun, asked: Mapping[str, int]) -> None:
    if empty := ", ".join(lang for lang in asked if lang not in run.examples):
        where = "prose paragraph" if run.config.links == "scored" else "article"
        cause = f"{ws.root}: no {where} in {empty} links to a concept of the vocabulary"
        if run.config.languages or not run.examples:
            raise InputError(f"{cause}. Choose other --languages, or add a fuller concept table.")
        log.warning("%s. Training on the other languages.", cause)


def _titles(ws: Workspace, run: LinkRun, vocabulary: pa.Table) -> list[dict[int, str]]:
    """Return titles by row: the vocabulary's own, then those of the languages with most links."""
    titles, labels = [dict(enumerate(vocabulary["title"].to_pylist()))], rows_by_concept(vocabulary)
    others = sorted(run.links.keys() - {"en"}, key=lambda lang: (-run.links[lang], lang))
    for lang in others[:OTHER_TITLE_LANGUAGES]:
        known = pc.field("concept").isin(vocabulary["concept"])
        rows = ws.table("concepts", lang).read(["concept", "title"], known).to_pylist()
        titles.append({labels[row["concept"]]: row["title"] for row in rows})
    return titles
