import numpy as np
import pytest

from wikiweave import InputError
from wikiweave.vectors.encoders import Encoder
from wikiweave.vectors.models import LABSE, MINILM, model_identity


@pytest.mark.slow
def test_translations_are_nearest_and_cached_vectors_need_no_model(monkeypatch):
    titles = ["History", "Climate", "История", "Климат"]
    vectors = Encoder(MINILM).encode(titles)
    assert (vectors[:2] @ vectors[2:].T).argmax(axis=1).tolist() == [0, 1]
    monkeypatch.setattr(Encoder, "_model", None)
    assert np.array_equal(Encoder(MINILM).encode(titles[::-1]), vectors[::-1])


def test_spelling_vectors_see_through_scripts():
    english, russian, other = Encoder("None").encode(["Biography", "Биография", "Climate"])
    assert english @ russian > 0.3 > english @ other


def test_labse_is_the_default():
    assert Encoder().name == LABSE


def test_a_model_folder_is_another_model_once_it_changes(tmp_path):
    (tmp_path / "config.json").write_text("{}")
    before = model_identity(str(tmp_path))
    (tmp_path / "config.json").write_text('{"a": 1}')
    assert model_identity(str(tmp_path)) != before


@pytest.mark.slow
def test_a_folder_without_a_model_is_refused(tmp_path):
    with pytest.raises(InputError, match="cannot be loaded as a model"):
        Encoder(str(tmp_path)).encode(["History"])
