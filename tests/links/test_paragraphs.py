import zlib
from collections import Counter

import wikiweave
from tests.dumps import write_concepts, write_dump
from wikiweave.engine.local import Engine
from wikiweave.links.paragraphs import choose_vocabulary, read_paragraphs
from wikiweave.workspace.folder import open_workspace

HELD_OUT, TRAINED = (
    next(f"Q{n}" for n in range(99) if (zlib.crc32(f"Q{n}".encode()) % 10 == 0) == held_out)
    for held_out in (True, False)
)
PADDING = " and so on" * 8


def test_held_out_articles_feed_neither_the_vocabulary_nor_training(tmp_path):
    pages = {
        "Test": f"Short [[B]].\n\n[[A]] in [[B|1900]], [[C]] [[C]] [[C]]{PADDING}\n* [[A]]",
        "Train": f"[[B]] [[B]]{PADDING}",
        "No concept": f"[[A]]{PADDING}",
    }
    concepts = [f"{HELD_OUT} en Test", f"{TRAINED} en Train", "a en A", "b en B", "c en C"]
    inputs = write_dump(tmp_path, pages), write_concepts(tmp_path, *concepts)
    wikiweave.build_corpus(inputs, tmp_path / "ws")
    ws, engine, skipped = open_workspace(tmp_path / "ws"), Engine(), Counter()
    assert choose_vocabulary(ws, engine, 9).to_pylist() == [
        {"concept": "b", "title": "B", "links": 2},
        {"concept": "a", "title": "A", "links": 1},
    ]

    def anchors(held_out):
        found = read_paragraphs(ws, engine, "en", {"b": 0, "a": 1}, skipped, held_out=held_out)
        return [(p.article, p.kind, [p.text[a.start : a.end] for a in p.anchors]) for p in found]

    assert anchors(False) == [(None, "prose", ["A"]), (TRAINED, "prose", ["B", "B"])]
    assert anchors(True) == [
        (HELD_OUT, "prose", ["A"]),
        (HELD_OUT, "dates", ["1900"]),
        (HELD_OUT, "list_items", ["A"]),
    ]
    assert skipped == {"concept outside the vocabulary": 3, "paragraph under 80 characters": 1}
