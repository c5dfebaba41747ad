import numpy as np
import pytest

import wikiweave
from tests.dumps import write, write_concepts, write_dump
from wikiweave.vectors.word_vectors import WordVectors
from wikiweave.vectors.words import words_of
from wikiweave.workspace.folder import open_workspace

TEXTS = {
    "Japanese": ("日本の歴史", ["日本", "の", "歴史"]),
    "Chinese": ("历史和文化", ["历史", "和", "文化"]),
    "Thai": ("ประวัติและผลงาน", ["ประวัติ", "และ", "ผล", "งาน"]),
    "French": ("L'Histoire, 1900–1950", ["l", "histoire", "1900", "1950"]),
}
WORDS = 300


@pytest.mark.parametrize(("text", "words"), TEXTS.values(), ids=list(TEXTS))
def test_text_is_divided_into_words(text, words):
    assert words_of(text) == words


@pytest.fixture
def rotated(tmp_path):
    """German's nth vector is English's, turned. A third of the words are spelled alike."""
    words = {
        lang: [f"w{n}" if n % 3 == 0 else f"{lang}{n}" for n in range(WORDS)]
        for lang in ("en", "de")
    }
    rows = (f"Q{n} {lang} {word}" for lang in words for n, word in enumerate(words[lang]))
    dumps = [write_dump(tmp_path, {"W0": "==W3=="}, lang) for lang in words]
    wikiweave.build_corpus([*dumps, write_concepts(tmp_path, *rows)], tmp_path / "ws")
    random = np.random.default_rng(0)
    vectors = random.normal(size=(WORDS, 12))
    for lang in words:
        turned = vectors @ np.linalg.qr(random.normal(size=(12, 12)))[0]
        lines = (f"{w} {' '.join(map(str, v))}" for w, v in zip(words[lang], turned, strict=True))
        write(tmp_path / f"{lang}.vec", "\n".join([f"{WORDS} 12", *lines]))
    return tmp_path / "ws"


def test_both_kinds_of_anchor_recover_a_rotation(cli, rotated, tmp_path):
    files = [f"{lang}={tmp_path / lang}.vec" for lang in ("en", "de")]
    assert cli("vectors", "evaluate", "-w", rotated).is_refusal("vectors align")
    trained = cli("vectors", "train", "-w", rotated, "--load", *files, "--json").json
    assert [entry["words"] for entry in trained["languages"]] == [WORDS] * 2
    (anchors,) = (
        p["anchors"] for p in cli("vectors", "align", "-w", rotated, "--json").json["pairs"]
    )
    results = cli("vectors", "evaluate", "-w", rotated, "--json").json["pairs"]
    assert len(results) == 2 * 2 * 2
    assert {result["precision@1"] for result in results} == {1}
    assert anchors["wikidata"] + results[0]["words"] == WORDS
    assert anchors["identical"] < WORDS / 3


def test_a_bin_file_gives_unlisted_title_words_a_vector(rotated, tmp_path):
    fasttext = pytest.importorskip("gensim.models.fasttext")
    model = fasttext.FastText([["w1", "w2", "w30"]] * 9, vector_size=8, min_count=1, bucket=100)
    fasttext.save_facebook_model(model, str(tmp_path / "en.bin"))
    wikiweave.train_vectors(rotated, files={"en": tmp_path / "en.bin"})
    vectors = WordVectors.read(open_workspace(rotated).table("word_vectors", "en"))
    assert set(vectors.words) == {"w1", "w2", "w30", "w3"}


@pytest.mark.slow
def test_training_puts_words_of_one_topic_together(tmp_path):
    random = np.random.default_rng(0)
    topics = [
        [f"{a}{b}{a}" for a in letters for b in letters] for letters in ("abcdefgh", "mnopqrst")
    ]
    lines = (" ".join(random.choice(topics[n % 2], 30)) for n in range(3000))
    wikiweave.build_corpus(write_dump(tmp_path, {"A": "\n\n".join(lines)}), tmp_path / "ws")
    wikiweave.train_vectors(tmp_path / "ws", dimensions=16, jobs=1)
    vectors = WordVectors.read(open_workspace(tmp_path / "ws").table("word_vectors", "en"))
    first, same, other = vectors.mean_of_words(["aba", "hgh", "mnm"])
    assert first @ same > 0.5 > 0 > first @ other


@pytest.mark.parametrize("name", ["bad.vec", "bad.bin"])
def test_a_file_that_is_no_word_vectors_is_refused(cli, rotated, tmp_path, name):
    path = write(tmp_path / name, "3 2\na 1 2\nb 1\n")
    assert cli("vectors", "train", "-w", rotated, "--load", f"en={path}").is_refusal(name, ".vec")
    assert cli("vectors", "train", "-w", rotated, "--load", path).is_refusal("en=wiki.en.vec")


@pytest.mark.parametrize("text", ["0 10\n", "1 2\na nan 1\n"], ids=["empty", "not a number"])
def test_a_file_without_usable_vectors_is_refused(cli, rotated, tmp_path, text):
    path = write(tmp_path / "odd.vec", text)
    assert cli("vectors", "train", "-w", rotated, "--load", f"en={path}").is_refusal("no vectors")
