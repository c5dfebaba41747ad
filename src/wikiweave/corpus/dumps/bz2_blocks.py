"""Decompressing a bz2 file from any offset, so that several cores can share one file.

Blocks are independent, but start at any bit. Each is found by its 48-bit marker, shifted onto
a byte boundary and wrapped as a stream of its own, whose checksum is the block's.
"""

import io
from collections.abc import Iterator
from typing import IO, NamedTuple

import indexed_bzip2

_BLOCK_MARKER = 0x314159265359
_END_MARKER = 0x177245385090
_MARKER_BITS = 48
_CHECKSUM_BITS = 32
_MAX_BLOCK_SYMBOLS = 900_000
_MAX_COMPRESSED_BLOCK = 2 << 20
_READ_BYTES = 1 << 18
# A marker, a checksum, a flag and a pointer, at any bit of their first byte.
_HEADER_BYTES = 15


class Block(NamedTuple):
    offset: int
    """The byte of the file in which the block starts."""
    compressed: bytes
    first_bit: int
    end_bit: int

    def decompress(self) -> bytes | None:
        """Return the block's bytes, or None if it is damaged or cut short."""
        end = self.end_bit
        # The last block of a stream is followed by that stream's end and the next one's start.
        tail = max(0, len(self.compressed) - 64)
        if ends := _find(self.compressed, _END_MARKER, tail):
            end = min(ends)
        length = end - self.first_bit
        if length < _MARKER_BITS + _CHECKSUM_BITS:
            return None
        bits = _bits(self.compressed, self.first_bit, length)
        checksum = _bits(self.compressed, self.first_bit + _MARKER_BITS, _CHECKSUM_BITS)
        length += _MARKER_BITS + _CHECKSUM_BITS
        trailer = _END_MARKER << _CHECKSUM_BITS | checksum
        stream = (bits << _MARKER_BITS + _CHECKSUM_BITS | trailer) << -length % 8
        archive = io.BytesIO(b"BZh9" + stream.to_bytes((length + 7) // 8))
        try:
            # It is about ten times as fast as the standard library's.
            with indexed_bzip2.open(archive, parallelization=1) as file:
                return bytes(file.read())
        except (RuntimeError, ValueError, OSError):
            return None


def blocks_from(file: IO[bytes], offset: int) -> Iterator[Block]:
    """Yield every block that starts at or after a byte offset."""
    file.seek(offset)
    buffer = b""
    searched = 0
    open_block: int | None = None
    while more := file.read(_READ_BYTES):
        buffer += more
        until = max(len(buffer) - _HEADER_BYTES, searched)
        for bit in sorted(_find(buffer, _BLOCK_MARKER, searched)):
            if bit // 8 < until and _looks_like_a_block(buffer, bit):
                if open_block is not None:
                    yield _block(buffer, offset, open_block, bit)
                open_block = bit
        if open_block is not None and len(buffer) - open_block // 8 > _MAX_COMPRESSED_BLOCK:
            yield _block(buffer, offset, open_block, open_block)
            open_block = None
        used = until if open_block is None else open_block // 8
        buffer, offset, searched = buffer[used:], offset + used, until - used
        open_block = None if open_block is None else open_block % 8
    if open_block is not None:
        yield _block(buffer, offset, open_block, 8 * len(buffer))


def _block(buffer: bytes, offset: int, start: int, end: int) -> Block:
    first = start // 8
    return Block(offset + first, buffer[first : (end + 7) // 8], start % 8, end - 8 * first)


def _looks_like_a_block(buffer: bytes, bit: int) -> bool:
    """Compressed data can hold the marker by chance, but hardly with a valid pointer after it."""
    return _bits(buffer, bit + _MARKER_BITS + _CHECKSUM_BITS, 25) < _MAX_BLOCK_SYMBOLS


def _find(data: bytes, marker: int, start: int) -> list[int]:
    """Return the bit offsets of a marker, searching from the byte `start`."""
    found = []
    for shift in range(8):
        # However the marker is shifted, five whole bytes follow its first.
        middle = (marker << 8 - shift).to_bytes(7)[1:6]
        at = data.find(middle, start + 1)
        while at >= 0:
            if _bits(data, 8 * (at - 1) + shift, _MARKER_BITS) == marker:
                found.append(8 * (at - 1) + shift)
            at = data.find(middle, at + 1)
    return found


def _bits(data: bytes, start: int, length: int) -> int:
    end = start + length
    return int.from_bytes(data[start // 8 : (end + 7) // 8]) >> -end % 8 & (1 << length) - 1
