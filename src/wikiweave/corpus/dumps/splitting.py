"""Cutting a stream of XML into pages without parsing it. Text cannot hold `<page>` unescaped."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wikiweave.workspace.table import Tally

MAX_PAGE_BYTES = 32 << 20
"""MediaWiki allows 2 MiB of wikitext, which escaping can make six times as long."""

_OPEN, _CLOSE, _FOOTER = b"<page>", b"</page>", b"</mediawiki>"


class Chunk(NamedTuple):
    data: bytes | None
    """None where the file is damaged."""
    is_own: bool = True
    """Whether it is in the reader's own range. A reader goes past that only to finish a page."""


def split_pages(chunks: Iterable[Chunk], tally: Tally) -> Iterator[bytes]:
    """Yield each page that starts in the reader's own chunks, and count a footer that does."""
    buffer = bytearray()
    own_bytes = 0
    unclosed_until = 0
    for data, is_own in chunks:
        if data is None:
            if buffer.startswith(_OPEN):
                tally["dropped"]["page cut by damage"] += 1
            buffer.clear()
            own_bytes = unclosed_until = 0
            if is_own:
                continue
            return
        buffer += data
        own_bytes += len(data) if is_own else 0
        position = 0
        while 0 <= (start := buffer.find(_OPEN, position)) < own_bytes:
            search_from = max(start, unclosed_until - len(_CLOSE))
            end = buffer.find(_CLOSE, search_from)
            if (following := buffer.find(_OPEN, search_from + 1, end if end >= 0 else None)) >= 0:
                tally["dropped"]["malformed XML"] += 1
                position = following
            elif (end if end >= 0 else len(buffer)) - start > MAX_PAGE_BYTES:
                tally["dropped"][f"page over {MAX_PAGE_BYTES >> 20} MiB"] += 1
                position = start + 1
            elif end >= 0:
                position = end + len(_CLOSE)
                yield bytes(buffer[start:position])
            else:
                position, unclosed_until = start, len(buffer)
                break
            unclosed_until = 0
        else:
            if 0 <= (footer := buffer.find(_FOOTER, position)) < own_bytes:
                tally["read"]["footers"] += 1
                position = footer + 1
            position = _start_of_cut_tag(buffer, position)
        del buffer[:position]
        own_bytes, unclosed_until = own_bytes - position, max(unclosed_until - position, 0)
        if own_bytes <= 0 and not is_own:
            return
    if buffer.startswith(_OPEN):
        tally["read"]["footers"] += buffer.count(_FOOTER, 0, own_bytes + len(_FOOTER) - 1)
        tally["dropped"]["page without an end"] += 1


def _start_of_cut_tag(buffer: bytearray, position: int) -> int:
    last = buffer.rfind(b"<", max(position, len(buffer) - len(_FOOTER)))
    return last if last >= 0 and b">" not in buffer[last:] else len(buffer)
