import json
import re
import shutil

import numpy as np
import pytest

import wikiweave
from tests.models import small_tokenizer
from wikiweave import InputError
from wikiweave.vectors.encoders import Encoder
from wikiweave.vectors.models import LABSE, MINILM, check_model, load_pretrained, model_identity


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


@pytest.mark.slow
def test_a_static_encoder_gives_vectors_and_cannot_be_trained(sample_workspace, tmp_path):
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import StaticEmbedding

    module = StaticEmbedding(small_tokenizer().backend_tokenizer, embedding_dim=16)
    SentenceTransformer(modules=[module]).save(str(tmp_path / "static"), create_model_card=False)
    check_model(str(tmp_path / "static"))
    encoder = Encoder(tmp_path / "static")
    history, climate = encoder.encode(["History", "Climate"])
    assert history @ climate < 0.99 < encoder.read(["History"])[0][0] @ history
    assert encoder.token_vectors().of(["History"])[0].shape == (1, 16)
    with pytest.raises(InputError, match="is a static encoder"):
        wikiweave.train_links(sample_workspace, tmp_path / "static", tmp_path / "run")


def test_an_e5_model_reads_its_prefix(tiny_model, tmp_path):
    prefixed = Encoder(shutil.copytree(tiny_model, tmp_path / "multilingual-e5-tiny"))
    plain = Encoder(tiny_model)
    assert prefixed.encode(["Paris"]) == pytest.approx(plain.encode(["query: Paris"]), abs=1e-2)
    assert len(prefixed.read(["Paris"])[0][1]) == len(plain.read(["Paris"])[0][1])


def test_a_models_own_code_runs_only_if_it_is_trusted(tiny_model, tmp_path, monkeypatch):
    folder = shutil.copytree(tiny_model, tmp_path / "own")
    (folder / "own.py").write_text("import transformers\nclass Own(transformers.BertModel): ...\n")
    config = json.loads((folder / "config.json").read_bytes())
    (folder / "config.json").write_text(json.dumps(config | {"auto_map": {"AutoModel": "own.Own"}}))
    with pytest.raises(InputError, match="code of its own"):
        Encoder(folder).encode(["Paris"])
    monkeypatch.setenv("WIKIWEAVE_TRUST_REMOTE_CODE", "1")
    monkeypatch.setattr("transformers.dynamic_module_utils.HF_MODULES_CACHE", str(tmp_path))
    assert type(load_pretrained(str(folder))[1]).__name__ == "Own"


@pytest.mark.slow
def test_a_hub_model_is_known_by_its_revision():
    encoder = Encoder(MINILM)
    assert re.fullmatch(f"{MINILM}@[0-9a-f]{{40}}", encoder.identity)
    assert encoder.could_be(MINILM)
    assert not encoder.could_be(f"{MINILM}@{'0' * 40}")
