"""Reading one stream of a multistream dump with HTTP ranges, only as far as it is needed."""

import bz2
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from xml.etree import ElementTree

import httpx

from wikiweave.corpus.downloads.partners.store import PartnerPage
from wikiweave.corpus.downloads.partners.stream_index import Place
from wikiweave.corpus.dumps.page import page_number
from wikiweave.corpus.dumps.splitting import Chunk, split_pages
from wikiweave.errors import NetworkError
from wikiweave.http_client import PoliteClient
from wikiweave.workspace.table import new_tally

BLOCK_BYTES = 256 << 10
"""About what bzip2 makes of a full block of wikitext. Less than a block cannot be decompressed."""
STEP_BYTES = BLOCK_BYTES // 4
_TO_SECTION = re.compile(r"[^\[]*\[\[[^\]|#]+#[^\]|]")


def expected_bytes(places: Sequence[Place]) -> int:
    """Return about how much of a stream is read for these pages of it."""
    size, depth = places[0].stream.size, max(place.depth for place in places)
    return min(size, max(BLOCK_BYTES, int(size * depth) + BLOCK_BYTES // 2))


def read_stream(client: PoliteClient, places: Sequence[Place]) -> list[tuple[PartnerPage, str]]:
    """Return a stream's articles and redirects, up to the block that holds the last of `places`."""
    url, start, size = places[0].stream
    last = max(place.depth for place in places)
    marker = b"<id>%d</id>" % next(place.page_id for place in places if place.depth == last)
    decompressor, xml, received = bz2.BZ2Decompressor(), bytearray(), 0
    step = min(size, max(BLOCK_BYTES, int(size * last)))
    while step and not (decompressor.eof or _holds_page(xml, marker)):
        data = read_range(client, url, start + received, step)
        try:
            xml += decompressor.decompress(data)
            while not decompressor.eof and (rest := decompressor.decompress(b"")):
                xml += rest
        except OSError as error:
            raise NetworkError(
                f"{url}: is damaged at byte {start:,}, or does not match its index. "
                "Repeat the command, or try another --mirror or --date."
            ) from error
        received += step
        step = min(STEP_BYTES, size - received)
    records = split_pages([Chunk(bytes(xml))], new_tally())
    return [page for record in records for page in _page(record)]


def read_range(client: PoliteClient, url: str, start: int, size: int) -> bytes:
    def read(response: httpx.Response) -> bytes:
        if response.status_code == 200:
            raise NetworkError(
                f"{url}: the server ignores HTTP ranges, and would send the whole dump."
            )
        if response.status_code != 206:
            raise NetworkError(
                f"{url}: is listed, but the server lacks it (status {response.status_code})."
            )
        body = bytearray()
        for chunk in response.iter_raw():
            body += chunk
            if len(body) > size:
                break
        if len(body) < size:
            raise httpx.ReadError("the connection closed early")
        return bytes(body[:size])

    headers = {"Accept-Encoding": "identity", "Range": f"bytes={start}-{start + size - 1}"}
    return client.request(url, read, headers=headers.copy)


def _holds_page(xml: bytearray, marker: bytes) -> bool:
    # Revisions and contributors have ids too, but only a page's follows its namespace.
    found = re.search(rb"</ns>\s*" + marker, xml)
    return found is not None and xml.find(b"</page>", found.end()) >= 0


def _page(record: bytes) -> Iterator[tuple[PartnerPage, str]]:
    with suppress(ElementTree.ParseError):
        page = ElementTree.fromstring(record)
        title, text = page.findtext("title"), page.findtext("revision/text", "")
        is_wikitext = page.findtext("revision/model", "wikitext") == "wikitext"
        if title and is_wikitext and page.findtext("ns", "0").strip() == "0":
            ids = [page_number(page.findtext(path, "").strip()) for path in ("id", "revision/id")]
            if (redirect := page.find("redirect")) is None:
                yield PartnerPage(title, ids[0], ids[1]), text
            elif target := redirect.get("title"):
                yield PartnerPage(title, ids[0], ids[1], target, bool(_TO_SECTION.match(text))), ""
