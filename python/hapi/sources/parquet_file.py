"""Reads a Parquet file."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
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

    def batches(self) -> Iterator[pa.RecordBatch]:
        names = list(self._names.values())
        try:
            with pq.ParquetFile(pa.OSFile(str(self._path)), page_checksum_verification=True) as file:
                for batch in file.iter_batches(columns=names):
                    self.share_read += len(batch) / file.metadata.num_rows
                    yield batch.select(names).rename_columns(list(self._names))
        except (pa.ArrowException, OSError):
            raise HapiError(DAMAGED) from None
