import shutil
from contextlib import suppress

import pytest

from wikiweave import StorageError
from wikiweave.links.model.checkpoints import load_model
from wikiweave.links.run_folder import open_run


@pytest.fixture
def run(link_run, tmp_path):
    return open_run(shutil.copytree(link_run.folder, tmp_path / "run"))


def flipped(data, position):
    return data[:position] + bytes([data[position] ^ 1 << position % 8]) + data[position + 1 :]


def test_no_flipped_bit_gives_another_vocabulary(run):
    data, rows = run.vocabulary_file.read_bytes(), run.vocabulary().to_pylist()
    for position in range(len(data)):
        run.vocabulary_file.write_bytes(flipped(data, position))
        # Some bytes, such as the writer's name, change nothing.
        with suppress(StorageError):
            assert run.vocabulary().to_pylist() == rows, position


def test_a_flipped_bit_in_the_weights_is_refused(run):
    data = run.checkpoint_file.read_bytes()
    run.checkpoint_file.write_bytes(flipped(data, len(data) - 100))
    with pytest.raises(StorageError, match=r"checkpoint\.safetensors: is missing or damaged"):
        load_model(run)


def test_a_stored_setting_that_is_not_valid_means_damage(run):
    file = run.folder / "run.json"
    file.write_bytes(file.read_bytes().replace(b'"token"', b'"tokem"'))
    with pytest.raises(StorageError, match=r"run\.json: is missing or damaged"):
        open_run(run.folder)
