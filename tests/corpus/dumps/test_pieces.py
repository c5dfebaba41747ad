import bz2
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.dumps import dump_xml, page
from wikiweave.corpus.dumps import splitting
from wikiweave.corpus.dumps.pieces import ByteRange
from wikiweave.corpus.dumps.splitting import Chunk, split_pages
from wikiweave.corpus.files import one_file
from wikiweave.workspace.table import new_tally

SMALL = dump_xml({f"Page {n}": "x" * n for n in range(4)}).encode()


def noisy_pages(count):
    """Text that compresses badly, so that a small file has many blocks."""
    noise = random.Random(0)
    return [
        page(f"P{n}", noise.randbytes(noise.choice([9, 900, 90_000])).hex()) for n in range(count)
    ]


def stripped(pages):
    return [xml.strip().encode() for xml in pages]


@pytest.fixture(scope="module")
def dumps(tmp_path_factory):
    pages = noisy_pages(30)
    xml = dump_xml(pages).encode()
    header, footer = xml[: xml.index(b"  <page>")], b"</mediawiki>\n"
    streams = [header, *("".join(pages[n : n + 4]).encode() for n in range(0, 30, 4)), footer]
    stored = {
        "plain.xml": xml,
        "single.xml.bz2": bz2.compress(xml, 1),
        "multi.xml.bz2": b"".join(bz2.compress(stream, 1) for stream in streams),
    }
    folder = tmp_path_factory.mktemp("dumps")
    for name, content in stored.items():
        (folder / name).write_bytes(content)
    return folder, stripped(pages)


def read_in_spans(path, cuts):
    file, tally = one_file(path), new_tally()
    edges = [0, *sorted(cuts), file.size]
    spans = [ByteRange(file, start, end) for start, end in zip(edges, edges[1:], strict=False)]  # noqa: RUF007
    return [xml for span in spans for xml in span.records(tally)], tally


@pytest.mark.parametrize("name", ["plain.xml", "single.xml.bz2", "multi.xml.bz2"])
@pytest.mark.parametrize("seed", range(4))
def test_any_division_of_a_file_gives_each_page_once(dumps, name, seed):
    folder, pages = dumps
    size = (folder / name).stat().st_size
    cuts = [*random.Random(seed).sample(range(1, size), 3 * seed), size - 1 - 20 * seed]
    read, tally = read_in_spans(folder / name, cuts)
    assert read == pages
    assert tally == {"read": {"footers": 1}}


@pytest.mark.parametrize("name", ["single.xml.bz2", "multi.xml.bz2"])
def test_damage_is_located_and_costs_only_the_pages_near_it(dumps, name, tmp_path):
    folder, pages = dumps
    content = bytearray((folder / name).read_bytes())
    content[len(content) // 2] ^= 0xFF
    (tmp_path / name).write_bytes(content)
    read, tally = read_in_spans(tmp_path / name, [len(content) // 3])
    (offset,) = map(int, tally["damaged at byte"])
    assert 0 <= len(content) // 2 - offset < 100_000
    assert set(read) < set(pages)
    assert (read[0], read[-1]) == (pages[0], pages[-1])


@given(st.integers(0, len(SMALL)), st.integers(1, 40))
def test_two_readers_share_the_pages_wherever_the_boundary_falls(boundary, size):
    def chunks(data, is_own):
        return [Chunk(data[at : at + size], is_own) for at in range(0, len(data), size)]

    tally = new_tally()
    first = split_pages(chunks(SMALL[:boundary], True) + chunks(SMALL[boundary:], False), tally)
    second = split_pages(chunks(SMALL[boundary:], True), tally)
    assert [*first, *second] == list(split_pages([Chunk(SMALL)], new_tally()))
    assert tally == {"read": {"footers": 1}}


def test_a_page_without_its_end_or_over_the_limit_costs_no_other_page(monkeypatch):
    monkeypatch.setattr(splitting, "MAX_PAGE_BYTES", 1000)
    pages = [page("A", "a").replace("</page>", ""), page("B", "b" * 5000), page("C", "c")]
    xml, tally = dump_xml(pages).encode(), new_tally()
    chunks = [Chunk(xml[at : at + 100]) for at in range(0, len(xml), 100)]
    assert list(split_pages(chunks, tally)) == stripped(pages[2:])
    assert tally["dropped"].total() == 2
