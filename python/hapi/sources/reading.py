"""One pass over a table's file: trimmed text, only the seeded items, and a count of what was passed over."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import reduce
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from hapi.errors import HapiError
from hapi.sources.csv_file import CsvFile, too_long
from hapi.sources.parquet_file import ParquetFile
from hapi.sources.tables import SourceTable


def open_file(path: Path, table: SourceTable) -> CsvFile | ParquetFile:
    with _errors_naming(path):
        return ParquetFile(path, table) if path.suffix.lower() == ".parquet" else CsvFile(path, table)


class TableReading:
    def __init__(self, path: Path | None, table: SourceTable, item_ids: Collection[int]) -> None:
        self.path = path
        self.rows_read = 0
        self.blank_rows = 0
        # DuckDB wraps an error from a stream in a traceback, so the plain one is kept here.
        self.error: HapiError | None = None
        self._table = table
        self._item_ids = item_ids
        self._seen_items = self._wanted_items = pa.array([], pa.string())
        self._schema = pa.schema([("file_row", pa.int64()), *((name, pa.string()) for name in table.columns)])

    def rows(self) -> pa.RecordBatchReader:
        return pa.RecordBatchReader.from_batches(self._schema, self._batches())

    def _batches(self) -> Iterator[pa.RecordBatch]:
        if self.path is None:
            return
        try:
            file = open_file(self.path, self._table)
            with _errors_naming(self.path):
                yield from map(self._tidied, file.batches())
        except HapiError as error:
            self.error = error
            raise
        self.rows_read += file.blank_rows
        self.blank_rows += file.blank_rows

    def _tidied(self, batch: pa.RecordBatch) -> pa.RecordBatch:
        first_row = self.rows_read + 1
        self.rows_read += batch.num_rows
        batch = batch.append_column("file_row", pa.arange(first_row, self.rows_read + 1))
        if self._table.item_seeds:
            batch = batch.filter(self._is_wanted_item(batch["itemid"].cast(pa.string())))
        columns = [
            self._as_text(name, batch[name]) if name in batch.schema.names else pa.nulls(len(batch), pa.string())
            for name in self._table.columns
        ]
        batch = pa.record_batch([batch["file_row"], *columns], schema=self._schema)
        if all(column.null_count for column in columns):
            filled = batch.filter(reduce(pc.or_, map(pc.is_valid, columns)))
            self.blank_rows += len(batch) - len(filled)
            return filled
        return batch

    def _is_wanted_item(self, items: pa.Array) -> pa.Array:
        """Judges each distinct spelling once. What is not plainly another item goes on, for SQL to judge."""
        spellings = pc.unique(items)
        new = spellings.filter(pc.invert(pc.is_in(spellings, self._seen_items)))
        if len(new):
            wanted = [item for item in new.to_pylist() if not self._is_other_item(item)]
            self._seen_items = pa.concat_arrays([self._seen_items, new])
            self._wanted_items = pa.concat_arrays([self._wanted_items, pa.array(wanted, pa.string())])
        return pc.is_in(items, self._wanted_items)

    def _is_other_item(self, spelling: str | None) -> bool:
        digits = (spelling or "").strip().removesuffix(".0")
        return digits.isdecimal() and len(digits) < 19 and int(digits) not in self._item_ids

    def _as_text(self, name: str, column: pa.Array) -> pa.Array:
        try:
            text = pc.utf8_trim_whitespace(column.cast(pa.string()))
        except pa.ArrowException:
            raise HapiError(f"the column {name} ({column.type}) cannot be read as UTF-8 text.") from None
        lengths = pc.binary_length(text)
        extremes = pc.min_max(lengths).as_py()
        if (extremes["max"] or 0) > self._table.row_limit_bytes:
            raise HapiError(too_long(self._table))
        return pc.if_else(pc.equal(lengths, 0), None, text) if extremes["min"] == 0 else text


@contextmanager
def _errors_naming(path: Path) -> Iterator[None]:
    try:
        yield
    except HapiError as error:
        raise HapiError(f"{path}: {error}") from None
    except UnicodeDecodeError:
        raise HapiError(f"{path}: it is not UTF-8 text. Save it again as CSV UTF-8.") from None
    except OSError as error:
        raise HapiError(f"{path}: it cannot be read: {error.strerror}.") from None
