"""Reads a CSV file, plain or gzipped, and refuses one that is damaged.

DuckDB's own reader passes over a wrong gzip checksum and a file cut inside a quoted field, and its
errors quote the row, which may be a note. So Arrow parses, and no library's message is passed on.
"""

import os
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO, cast

import pyarrow as pa
import pyarrow.csv
from isal import igzip, isal_zlib

from hapi.errors import HapiError
from hapi.sources.arrow_csv import parse_csv
from hapi.sources.columns import column_positions
from hapi.sources.csv_header import find_header
from hapi.sources.csv_stream import CheckedStream, QuoteCheck
from hapi.sources.tables import MEGABYTE, SourceTable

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
            self._header = find_header(file.read(MEGABYTE), table)
        self._positions = column_positions(self._header.names, table)

    def batches(self) -> Generator[pa.RecordBatch, None, None]:
        size, rows = self._path.stat().st_size, 0
        # Quotes are slow to check, and can hide rows only where a value spans lines, as notes do.
        expects_line_breaks = "text" in self._positions
        with self._opened() as file:
            stream = self._rows_of(file, checks_quotes=expects_line_breaks)
            try:
                with closing(self._parse(stream)) as batches:
                    for batch in batches:
                        self.share_read = os.lseek(file.fileno(), 0, os.SEEK_CUR) / size
                        rows += len(batch)
                        yield batch.rename_columns(list(self._positions))
            except pa.ArrowInvalid:
                raise HapiError(self._misshapen_row or too_long(self._table)) from None
        if not self._has_reached_end:
            raise HapiError(
                "it ends inside a quoted value, so it was cut short or a closing quote is missing. "
                "Download or export it again."
            )
        if not expects_line_breaks and stream.lines != rows + self.blank_rows:
            with self._opened() as file:
                stream = self._rows_of(file, checks_quotes=True)
                while stream.read(MEGABYTE):
                    pass

    def _rows_of(self, file: BinaryIO, checks_quotes: bool) -> CheckedStream:
        file.read(self._header.end)
        delimiter = self._header.delimiter
        # The mark has one field too many, which sends it to the handler of odd rows.
        end_row = f"\n{END_MARK}{delimiter * len(self._header.names)}\n".encode()
        return CheckedStream(file, end_row, QuoteCheck(delimiter) if checks_quotes else None)

    def _parse(self, stream: CheckedStream) -> Generator[pa.RecordBatch, None, None]:
        wanted = [str(place) for place in self._positions.values()]
        return parse_csv(
            stream.read,
            self._on_odd_row,
            self._header.delimiter,
            read_options=pyarrow.csv.ReadOptions(
                column_names=[str(place) for place in range(len(self._header.names))],
                block_size=self._table.row_limit_bytes,
                use_threads=False,
            ),
            convert_options=pyarrow.csv.ConvertOptions(
                include_columns=wanted,
                column_types=dict.fromkeys(wanted, pa.string()),
                check_utf8=False,
            ),
        )

    def _on_odd_row(self, row: pyarrow.csv.InvalidRow) -> str:
        content = row.text.strip(f' \t"{self._header.delimiter}')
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


def too_long(table: SourceTable) -> str:
    return (
        f"it has a row longer than the limit of {table.row_limit_bytes // MEGABYTE} MB. "
        "Look for a missing closing quote, or split that row."
    )
