"""One pass over a table's file: trimmed text, only the seeded items, and a count of what was passed over."""

from collections.abc import Callable, Collection, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import cache, reduce
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import yaml

from hapi.errors import HapiError
from hapi.settings import project_folder
from hapi.sources.csv_file import CsvFile, too_long
from hapi.sources.parquet_file import ParquetFile
from hapi.sources.tables import MEGABYTE, SourceTable

GATHERED_BYTES = 6 * MEGABYTE
EMPTY_SPELLINGS = yaml.safe_load((project_folder() / "dbt_project.yml").read_bytes())["vars"]["empty_spellings"]


def open_file(path: Path, table: SourceTable) -> CsvFile | ParquetFile:
    with _errors_naming(path):
        return ParquetFile(path, table) if path.suffix.lower() == ".parquet" else CsvFile(path, table)


class TableReading:
    def __init__(
        self,
        path: Path | None,
        table: SourceTable,
        item_ids: Collection[int],
        on_progress: Callable[[float, int], None] | None = None,
    ) -> None:
        """`on_progress` is called with the share of the file and the number of rows that have been read."""
        self.path = path
        self.rows_read = 0
        self.blank_rows = 0
        # DuckDB wraps an error from a stream in a traceback, so the plain one is kept here.
        self.error: HapiError | None = None
        self._table = table
        self._item_ids = item_ids
        self._on_progress = on_progress
        self._is_other = cache(self._is_other_item)
        self._schema = pa.schema([("file_row", pa.int64()), *((name, pa.string()) for name in table.columns)])
        self._stream = self._batches()

    def rows(self) -> pa.RecordBatchReader:
        return pa.RecordBatchReader.from_batches(self._schema, self._stream)

    def close(self) -> None:
        """Ends a read that its consumer gave up."""
        self._stream.close()

    def _batches(self) -> Generator[pa.RecordBatch, None, None]:
        if self.path is None:
            return
        try:
            file = open_file(self.path, self._table)
            with _errors_naming(self.path), closing(_read_ahead(file.batches())) as parts:
                for rows in parts:
                    yield from self._tidied(rows).to_batches()
                    if self._on_progress:
                        self._on_progress(file.share_read, self.rows_read)
        except HapiError as error:
            self.error = error
            raise
        self.rows_read += file.blank_rows
        self.blank_rows += file.blank_rows

    def _tidied(self, rows: pa.Table) -> pa.Table:
        first_row = self.rows_read + 1
        self.rows_read += len(rows)
        rows = rows.append_column("file_row", pa.arange(first_row, self.rows_read + 1))
        if self._table.item_seeds and len(rows):
            rows = rows.filter(self._is_wanted_item(rows["itemid"])).combine_chunks()
        columns = [
            self._as_text(name, rows[name]) if name in rows.schema.names else pa.nulls(len(rows), pa.string())
            for name in self._table.columns
        ]
        rows = pa.table([rows["file_row"], *columns], schema=self._schema)
        if all(column.null_count for column in columns):
            filled = rows.filter(reduce(pc.or_, map(pc.is_valid, columns)))
            self.blank_rows += len(rows) - len(filled)
            return filled
        return rows

    def _is_wanted_item(self, items: pa.ChunkedArray) -> pa.Array:
        """Judges each distinct spelling once. What is not plainly another item goes on, for SQL to judge."""
        encoded = pc.dictionary_encode(items.cast(pa.string()).combine_chunks(), null_encoding="encode")
        is_wanted = pa.array([not self._is_other(item) for item in encoded.dictionary.to_pylist()], pa.bool_())
        return is_wanted.take(encoded.indices)

    def _is_other_item(self, spelling: str | None) -> bool:
        digits = (spelling or "").strip().removesuffix(".0")
        return digits.isdecimal() and len(digits) < 19 and int(digits) not in self._item_ids

    def _as_text(self, name: str, column: pa.ChunkedArray) -> pa.ChunkedArray:
        try:
            text = column.cast(pa.string())
        except pa.ArrowException:
            raise HapiError(f"the column {name} ({column.type}) cannot be read as UTF-8 text.") from None
        trimmed = pc.utf8_trim_whitespace(text)
        lengths = pc.binary_length(trimmed)
        if not lengths.equals(pc.binary_length(text)):
            # After a space, the parser takes the quotes around a value for part of it.
            trimmed = pc.utf8_trim_whitespace(pc.replace_substring_regex(text, r'^ +"([^"]*)" *$', r"\1"))
            lengths = pc.binary_length(trimmed)
        extremes = pc.min_max(lengths).as_py()
        if (extremes["max"] or 0) > self._table.row_limit_bytes:
            raise HapiError(too_long(self._table))
        if (extremes["min"] or 0) > max(map(len, EMPTY_SPELLINGS)):
            return trimmed
        return pc.if_else(pc.is_in(trimmed, pa.array(EMPTY_SPELLINGS)), None, trimmed)


def _read_ahead(batches: Generator[pa.RecordBatch, None, None]) -> Generator[pa.Table, None, None]:
    """The next rows are parsed while the last are tidied and stored."""
    parts = _gathered(batches)
    with closing(batches), ThreadPoolExecutor(1) as parser:
        coming = parser.submit(next, parts, None)
        while (part := coming.result()) is not None:
            coming = parser.submit(next, parts, None)
            yield part


def _gathered(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.Table]:
    """Each call into Arrow has a fixed cost, so small batches are tidied together."""
    waiting, size = [], 0
    for batch in batches:
        waiting.append(batch)
        size += batch.get_total_buffer_size()
        if size >= GATHERED_BYTES:
            yield pa.Table.from_batches(waiting)
            waiting, size = [], 0
    if waiting:
        yield pa.Table.from_batches(waiting)


@contextmanager
def _errors_naming(path: Path) -> Iterator[None]:
    try:
        yield
    except HapiError as error:
        raise HapiError(f"{path}: {error}") from None
    except UnicodeError:
        remedy = "Save it again as CSV UTF-8 or, if it is gzipped, end its name in .csv.gz"
        raise HapiError(f"{path}: it is not UTF-8 text. {remedy}.") from None
    except OSError as error:
        raise HapiError(f"{path}: it cannot be read: {error.strerror}.") from None
