"""Append frames to CSV files, quoted as MIMIC's are: headers and text, but not numbers and times."""

from collections.abc import Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import polars as pl
import pyarrow as pa
from isal.igzip import IGzipFile
from pyarrow import csv

# The name stored inside each gzip starts with this, which tells our files from real ones of the same name.
INNER_NAME_PREFIX = "synthetic-"
GZIP_NAME_OFFSET = 10
ROWS_PER_CHUNK = 200_000


def is_synthetic_gzip(opening: bytes) -> bool:
    return opening.startswith(b"\x1f\x8b") and opening.startswith(INNER_NAME_PREFIX.encode(), GZIP_NAME_OFFSET)


class CsvStreams:
    """Formats on the calling thread while a second one compresses the chunk before."""

    def __init__(self, files: Mapping[str, Any], compressor: ThreadPoolExecutor) -> None:
        self._files = files
        self._compressor = compressor
        self._pending: Future[int] | None = None
        self.rows: dict[str, int] = {}

    def append(self, name: str, frame: pl.DataFrame) -> None:
        if name not in self.rows:
            self.rows[name] = 0
            self._write(name, (",".join(f'"{column}"' for column in frame.columns) + "\n").encode())
        for chunk in frame.iter_slices(ROWS_PER_CHUNK):
            self._write(name, _csv_rows(chunk))
        self.rows[name] += frame.height

    def wait(self) -> None:
        if self._pending:
            self._pending.result()

    def _write(self, name: str, data: bytes | memoryview) -> None:
        self.wait()
        self._pending = self._compressor.submit(self._files[name].write, data)


@contextmanager
def open_streams(paths: Mapping[str, Path]) -> Iterator[CsvStreams]:
    """A stream for each name, written to its path and gzipped if the name ends in .gz."""
    with ExitStack() as stack:
        files: dict[str, Any] = {}
        for name, path in paths.items():
            files[name] = stack.enter_context(path.open("wb"))
            if name.endswith(".gz"):
                gzip = IGzipFile(INNER_NAME_PREFIX + name, "wb", compresslevel=2, fileobj=files[name], mtime=0)
                files[name] = stack.enter_context(gzip)
        streams = CsvStreams(files, stack.enter_context(ThreadPoolExecutor(1)))
        yield streams
        streams.wait()


def _csv_rows(frame: pl.DataFrame) -> memoryview:
    table = frame.to_arrow()
    in_seconds = [f.with_type(pa.timestamp("s")) if pa.types.is_timestamp(f.type) else f for f in table.schema]
    sink = pa.BufferOutputStream()
    csv.write_csv(table.cast(pa.schema(in_seconds)), sink, csv.WriteOptions(include_header=False, batch_size=8192))
    return memoryview(sink.getvalue()).cast("B")
