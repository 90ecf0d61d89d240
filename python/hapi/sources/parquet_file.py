"""Reads a Parquet file."""

from collections.abc import Generator
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from hapi.errors import HapiError
from hapi.sources.columns import column_positions
from hapi.sources.tables import SourceTable

DAMAGED = "it is not a whole Parquet file. Download or export it again."


class ParquetFile:
    blank_rows = 0
    share_read = 0.0

    def __init__(self, path: Path, table: SourceTable) -> None:
        self._path = path
        with path.open("rb") as file:
            try:
                header = pq.read_schema(file).names
            except (pa.ArrowException, OSError):
                raise HapiError(DAMAGED) from None
        self._names = {column: header[place] for column, place in column_positions(header, table).items()}

    def batches(self) -> Generator[pa.RecordBatch, None, None]:
        names = list(self._names.values())
        try:
            with pq.ParquetFile(pa.OSFile(str(self._path)), page_checksum_verification=True) as file:
                for batch in file.iter_batches(columns=names):
                    self.share_read += len(batch) / file.metadata.num_rows
                    yield pa.record_batch([_plain(batch[name]) for name in names], names=list(self._names))
        except (pa.ArrowException, OSError):
            raise HapiError(DAMAGED) from None


def _plain(column: pa.Array) -> pa.Array:
    """Fractional types as the text of a clean file: whole numbers without a point or exponent, and NaN as empty."""
    if pa.types.is_decimal(column.type):
        return pc.replace_substring_regex(column.cast(pa.string()), r"\.0+$", "")
    if not pa.types.is_floating(column.type):
        return column
    is_whole = pc.and_(pc.equal(column, pc.trunc(column)), pc.less(pc.abs(column), float(2**53)))
    whole = pc.if_else(is_whole, column, None).cast(pa.int64()).cast(pa.string())
    return pc.if_else(pc.is_nan(column), None, pc.coalesce(whole, column.cast(pa.string())))
