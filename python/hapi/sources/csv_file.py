"""Reads a CSV file, plain or gzipped, and refuses one that is damaged.

DuckDB's own reader passes over a wrong gzip checksum and a file cut inside a quoted field, and its
errors quote the row, which may be a note. So Arrow parses, and no library's message is passed on.
"""

import codecs
import csv
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import BinaryIO, cast

import pyarrow as pa
import pyarrow.csv
from isal import igzip, isal_zlib

from hapi.errors import HapiError
from hapi.sources.columns import as_column_name, column_positions
from hapi.sources.tables import MEGABYTE, SourceTable

HEADER_SEARCH_LINES = 20
DELIMITERS = ",;\t|"
# How R, pandas, spreadsheets and database dumps spell an empty cell.
EMPTY_SPELLINGS = ["", "NA", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", "nan", "NaT", "\\N"]
# Added after the last byte. It comes back as a row of its own unless a quote was left open.
END_MARK = "\x1e end of file \x1e"


class CsvFile:
    def __init__(self, path: Path, table: SourceTable) -> None:
        self._path = path
        self._table = table
        self.blank_rows = 0
        self.share_read = 0.0
        self._has_reached_end = False
        self._misshapen_row: str | None = None

        with self._opened() as file:
            start = file.read(MEGABYTE)
        lines = self._first_lines(start)
        # A spreadsheet may have a title above the header: the header is the line that names most columns.
        place = max(range(len(lines)), key=lambda place: self._columns_named_in(lines[place]))
        self._header_bytes = len("".join(lines[: place + 1]).encode())
        self._delimiter, self._header = _split_header(lines[place])
        self._positions = column_positions(self._header, table)

    def batches(self) -> Iterator[pa.RecordBatch]:
        size = self._path.stat().st_size
        with self._opened() as file:
            file.read(self._header_bytes)
            try:
                for batch in self._parse(file):
                    self.share_read = os.lseek(file.fileno(), 0, os.SEEK_CUR) / size
                    yield batch.rename_columns(list(self._positions))
            except pa.ArrowInvalid:
                raise HapiError(self._misshapen_row or too_long(self._table)) from None
        if not self._has_reached_end:
            raise HapiError(
                "it ends inside a quoted value, so it was cut short or a closing quote is missing. "
                "Download or export it again."
            )

    def _parse(self, file: BinaryIO) -> pyarrow.csv.CSVStreamingReader:
        wanted = [str(place) for place in self._positions.values()]
        # The mark has one field too many, which sends it to the handler of odd rows.
        end_row = f"\n{END_MARK}{self._delimiter * len(self._header)}\n".encode()
        return pyarrow.csv.open_csv(
            _Utf8Stream(file, end_row),
            read_options=pyarrow.csv.ReadOptions(
                column_names=[str(place) for place in range(len(self._header))],
                block_size=self._table.row_limit_bytes,
                use_threads=False,
            ),
            parse_options=pyarrow.csv.ParseOptions(
                delimiter=self._delimiter, newlines_in_values=True, invalid_row_handler=self._on_odd_row
            ),
            convert_options=pyarrow.csv.ConvertOptions(
                include_columns=wanted,
                column_types=dict.fromkeys(wanted, pa.string()),
                null_values=EMPTY_SPELLINGS,
                strings_can_be_null=True,
                check_utf8=False,
            ),
        )

    def _on_odd_row(self, row: pyarrow.csv.InvalidRow) -> str:
        content = row.text.strip(f' \t"{self._delimiter}')
        if content == END_MARK:
            self._has_reached_end = True
        elif not content:
            self.blank_rows += 1
        elif END_MARK not in content:
            self._misshapen_row = (
                f"row {row.number} below the header has {row.actual_columns} values where the header has "
                f"{row.expected_columns}. The file was cut short, or a value that holds the delimiter or a "
                "line break is not in double quotes. Download or export it again."
            )
            return "error"
        return "skip"

    @contextmanager
    def _opened(self) -> Iterator[BinaryIO]:
        is_gzip = self._path.suffix.lower() == ".gz"
        try:
            with igzip.open(self._path) if is_gzip else self._path.open("rb") as file:
                yield cast(BinaryIO, file)
        except (igzip.BadGzipFile, isal_zlib.error, EOFError):  # type: ignore[misc]
            raise HapiError("it is cut short, corrupt or not a gzip file. Download it again.") from None

    def _first_lines(self, start: bytes) -> list[str]:
        text = codecs.getincrementaldecoder("utf-8")().decode(start)
        if not text.strip():
            raise HapiError("it is empty. A table needs a header, even if it has no rows.")
        return list(islice(io.StringIO(text, newline=""), HEADER_SEARCH_LINES))

    def _columns_named_in(self, line: str) -> int:
        names = as_column_name(line)
        return sum(column in names for column in self._table.columns)


def too_long(table: SourceTable) -> str:
    return (
        f"it has a row longer than the limit of {table.row_limit_bytes // MEGABYTE} MB. "
        "Look for a missing closing quote, or split that row."
    )


def _split_header(line: str) -> tuple[str, list[str]]:
    line = line.lstrip("\ufeff").rstrip("\r\n")[: csv.field_size_limit() // 16]
    try:
        delimiter = csv.Sniffer().sniff(line, DELIMITERS).delimiter
    except csv.Error:
        return ",", [line]
    return delimiter, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


class _Utf8Stream(io.RawIOBase):
    """A file's bytes, checked to be UTF-8 and followed by one more row."""

    def __init__(self, file: BinaryIO, end_row: bytes) -> None:
        self._file = file
        self._end_row = io.BytesIO(end_row)
        self._decoder = codecs.getincrementaldecoder("utf-8")()

    def readable(self) -> bool:
        return True

    def read(self, size: int = -1) -> bytes:
        block = self._file.read(size)
        if len(block) < size:
            block += self._end_row.read(size - len(block))
        if self._decoder.getstate()[0] or not block.isascii():
            self._decoder.decode(block)
        return block
