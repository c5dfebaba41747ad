import zlib
from collections import Counter

import wikiweave
from tests.dumps import write_concepts, write_dump
from wikiweave.links.data.paragraphs import ParagraphReader, Split
from wikiweave.links.data.vocabulary import choose_vocabulary
from wikiweave.workspace.folder import open_workspace

HELD_OUT, TRAINED = (
    next(f"Q{n}" for n in range(99) if zlib.crc32(f"Q{n}".encode()) % 10 == fold) for fold in (0, 1)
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
    ws, skipped = open_workspace(tmp_path / "ws"), Counter()
    assert choose_vocabulary(ws, Split.training(False), 9).to_pylist() == [
        {"concept": "b", "title": "B", "links": 2},
        {"concept": "a", "title": "A", "links": 1},
    ]

    def anchors(split, read=ParagraphReader.by_kind):
        found = read(ParagraphReader(ws, split, {"b": 0, "a": 1}), "en", skipped)
        return [(p.article, p.kind, [p.text[a.start : a.end] for a in p.anchors]) for p in found]

    assert anchors(Split.training(True)) == [(None, "prose", ["A"])]
    assert anchors(Split.scoring(True)) == [(TRAINED, "prose", ["B", "B"])]
    assert len(anchors(Split.training(False))) == 2
    assert anchors(Split.scoring(False)) == [
        (HELD_OUT, "prose", ["A"]),
        (HELD_OUT, "dates", ["1900"]),
        (HELD_OUT, "list_items", ["A"]),
    ]
    assert skipped == {"concept outside the vocabulary": 3, "paragraph under 80 characters": 1}
    everything = anchors(Split.scoring(False), ParagraphReader.with_all_links)
    assert [found for _, _, found in everything] == [["B"], ["A", "1900"], ["A"]]


def test_statistics_count_the_links_to_the_vocabulary(tmp_path, cli):
    pages = {"Test": "[[C]]" * 30, "Train": "[[A]]" * 10 + "[[B]][[B]][[C|é]]"}
    concepts = [f"{HELD_OUT} en Test", f"{TRAINED} en Train", "a en A", "b en B", "c en C"]
    inputs = write_dump(tmp_path, pages), write_concepts(tmp_path, *concepts)
    wikiweave.build_corpus(inputs, tmp_path / "ws")
    counts = {"articles": 1, "text_bytes": 14, "links": 12, "concepts": 2, "covered_concepts": 1}
    assert cli("links", "stats", "-w", tmp_path / "ws", "--concepts", 2, "--json").json == {
        "concepts": 2,
        "languages": {"en": {**counts, "coverage": 0.5}},
    }
