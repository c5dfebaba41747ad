import zlib

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import wikiweave
from wikiweave.links.model.checkpoints import load_model
from wikiweave.links.training.preparation import open_batches


def write_pairs(path, *concepts, target_lang="es"):
    rows = [
        {
            "concept": concept,
            "source_lang": "en",
            "source_text": f"river {number}",
            "target_lang": target_lang,
            "target_text": f"río {number}",
        }
        for number, concept in enumerate(concepts)
    ]
    pq.write_table(pa.Table.from_pylist(rows), path, write_page_checksum=True)
    return path


def concepts_in_fold(fold, count):
    return [q for n in range(999) if zlib.crc32((q := f"Q{n}").encode()) % 10 == fold][:count]


@pytest.fixture
def train(sample_workspace, tiny_model, tmp_path):
    def run(pairs, out="run", **settings):
        config = {"section_pairs": pairs, "steps": 0, "check_every": 0, **settings}
        return wikiweave.train_links(sample_workspace, tiny_model, tmp_path / out, config)

    return run


def test_the_encoder_learns_to_find_counterparts(train, tmp_path):
    pairs = write_pairs(tmp_path / "p.parquet", *concepts_in_fold(5, 6))
    run = train(pairs, steps=40, encoder_rate=3e-3, languages="en,es")
    on_sections = run.losses[1::2]
    assert on_sections[-1] < 0.25 * on_sections[0]
    card = (wikiweave.export_encoder(run.folder, tmp_path / "out") / "README.md").read_text()
    assert f"{run.section_pairs:,} matched pairs" in card
    assert str(tmp_path) not in card


def test_a_batch_has_each_pair_once_and_side_by_side(train, tmp_path):
    run = train(write_pairs(tmp_path / "p.parquet", *concepts_in_fold(5, 3)))
    model = load_model(run)
    batches = open_batches(run, model)
    assert [batches.batch_at(index).task for index in range(3)] == ["links", "sections", "links"]
    windows = batches.batch_at(1).windows
    texts = [model.tokenizer.decode(w.tokens, skip_special_tokens=True) for w in windows]
    pairs = sorted(zip(texts[::2], texts[1::2], strict=True))
    assert pairs == [(f"river {number}", f"río {number}") for number in range(3)]


def test_held_out_articles_are_left_out_and_counted(train, tmp_path):
    concepts = [*concepts_in_fold(0, 3), *concepts_in_fold(1, 1), *concepts_in_fold(2, 2), None]
    pairs = write_pairs(tmp_path / "p.parquet", *concepts)
    run = train(pairs)
    assert run.section_pairs == 3
    assert run.unused_section_pairs == {"held-out article": 3, "an empty cell": 1}
    assert train(pairs, "tuning", validation=True).section_pairs == 2


def test_a_run_does_not_resume_on_other_pairs(train, tmp_path):
    train(write_pairs(tmp_path / "p.parquet", *concepts_in_fold(5, 3)))
    with pytest.raises(wikiweave.InputError, match="other input files"):
        train(write_pairs(tmp_path / "p.parquet", *concepts_in_fold(5, 4)))


def test_a_settings_file_finds_the_pairs_beside_it(tmp_path):
    (tmp_path / "c.toml").write_text('section-pairs = "p.parquet"')
    config = wikiweave.read_train_config(tmp_path / "c.toml")
    assert config.section_pairs == str(tmp_path / "p.parquet")


def test_wrong_files_are_refused(sample_workspace, tiny_model, cli, tmp_path):
    def train_on(file, *flags):
        command = "links", "train", "-w", sample_workspace, "--model", tiny_model
        return cli(*command, "--out", tmp_path / "run", "--section-pairs", file, *flags)

    (tmp_path / "text.tsv").write_text("source_text\ttarget_text\n")
    pq.write_table(pa.table({"concept": ["Q1"]}), tmp_path / "other.parquet")
    assert train_on(tmp_path / "none").is_refusal("no such file", "sections corpus")
    assert train_on(tmp_path / "text.tsv").is_refusal("not a Parquet file")
    assert train_on(tmp_path / "other.parquet").is_refusal("has no column source_lang")
    pairs = write_pairs(tmp_path / "p.parquet", *concepts_in_fold(5, 3))
    assert train_on(pairs, "--languages", "en").is_refusal("3 left out for other language")


def test_a_damaged_file_of_pairs_is_refused(train, tmp_path):
    pairs = write_pairs(tmp_path / "p.parquet", *concepts_in_fold(5, 3))
    pairs.write_bytes(pairs.read_bytes().replace(b"river", b"rivet", 1))
    with pytest.raises(wikiweave.StorageError, match=r"p\.parquet: is damaged"):
        train(pairs)
