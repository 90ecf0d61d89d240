"""`hapi convert`: a source's files as Parquet for Spark, with the checks that a DuckDB build gives them."""

import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from hapi import settings
from hapi.errors import HapiError
from hapi.settings import PathLike
from hapi.sources.folder import check_folder, find_file, refuse_other_layout
from hapi.sources.reading import TableReading
from hapi.sources.tables import SourceTable, source_tables


def convert(folder: Path, data: PathLike | None = None, source: str | None = None) -> dict[str, int]:
    """Returns each file's rows. The folder appears only when it is whole, as a build would go on without a table."""
    project, data, source = settings.project_folder(), settings.data_folder(data), settings.source_name(source)
    tables = source_tables(project, source).values()
    refuse_other_layout(data, source, project)
    check_folder(data, tables)
    if folder.exists():
        raise HapiError(f"{folder} exists. Name a new folder.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    counts = {}
    with tempfile.TemporaryDirectory(prefix="unfinished-", dir=folder.parent) as scratch:
        for table in tables:
            if file := find_file(data, table):
                name = f"{table.file_stem}.parquet"
                counts[name] = _write(file, table, Path(scratch, "tables", name))
        Path(scratch, "tables").rename(folder)
    return counts


def _write(file: Path, table: SourceTable, target: Path) -> int:
    """Every item is kept, since the seeds may change."""
    target.parent.mkdir(parents=True, exist_ok=True)
    schema = pa.schema((name, pa.string()) for name in table.columns)
    with (
        closing(TableReading(file, replace(table, item_seeds=()), ())) as reading,
        pa.OSFile(str(target), "wb") as written,
        pq.ParquetWriter(written, schema, write_page_checksum=True) as writer,
    ):
        for batch in reading.rows():
            writer.write_batch(batch.drop_columns("file_row"))
    return reading.rows_read - reading.blank_rows
