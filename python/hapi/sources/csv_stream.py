"""Checks a CSV file's bytes, on their way to the parser, for the damage that it would pass over."""

import codecs
import io
import re
from typing import BinaryIO

import numpy as np

from hapi.errors import HapiError

# Larger copies take fresh memory from the system, which costs more than the checks.
CHECKED_BYTES = 1 << 20


class CheckedStream:
    """A file's bytes, followed by one more row. Its lines are counted where its quotes are not checked."""

    def __init__(self, file: BinaryIO, end_row: bytes, quotes: "QuoteCheck | None") -> None:
        self.lines = 0
        self._file = file
        self._end_row = io.BytesIO(end_row)
        self._quotes = quotes
        self._decoder = codecs.getincrementaldecoder("utf-8")()
        self._last_byte = b"\n"

    def read(self, size: int) -> bytes:
        block = self._file.read(size)
        if not self._quotes:
            self.lines += count_lines(block)
        self._last_byte = block[-1:] or self._last_byte
        if len(block) < size:
            if self._last_byte == b"\0":
                raise HapiError("it ends in zero bytes, so it was not written whole. Download or export it again.")
            self.lines += self._last_byte != b"\n"
            self._last_byte = b"\n"
            block += self._end_row.read(size - len(block))
        for start in range(0, len(block), CHECKED_BYTES):
            part = block[start : start + CHECKED_BYTES]
            if self._decoder.getstate()[0] or not part.isascii():
                self._decoder.decode(part)
            if self._quotes:
                self._quotes.feed(part)
        return block


class QuoteCheck:
    """Where a closing quote is missing, the next quote in the file ends the value, and the rows between are lost.

    That quote stands in the middle of a value, which a true closing quote never does.
    """

    def __init__(self, delimiter: str) -> None:
        edge = re.escape(delimiter).encode() + rb"\r\n"
        quoted = rb'"(?:[^"]++|"")*+"'
        on_one_line = rb'"(?:[^"\r\n]++|"")*+"(?=[^"])'
        self._sound = re.compile(rb'(?:[^"]++|(?<=[^%b])"|%b(?= *[%b])|%b)*+' % (edge, quoted, edge, on_one_line))
        self._broken = re.compile(rb"%b *+[^%b]" % (quoted, edge))
        self._unjudged = b"\n"  # starts with the byte before
        self._lines_before = 0

    def feed(self, block: bytes) -> None:
        text = self._unjudged + block
        sound = self._sound.match(text, 1)
        end = sound.end() if sound else 1
        self._lines_before += count_lines(memoryview(text)[1:end])
        if self._broken.match(text, end):
            raise HapiError(
                f"the quote that opens on line {self._lines_before + 1} below the header is not closed, so rows would "
                'run together. Close it, and write a quote inside a value as "".'
            )
        self._unjudged = text[end - 1 :]


def count_lines(block: bytes | memoryview) -> int:
    """Several times faster than bytes.count."""
    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")))
