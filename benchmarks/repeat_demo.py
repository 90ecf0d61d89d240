"""Writes a large MIMIC-III folder for timing: a real demo many times over, with a file of real text as its notes."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import polars as pl
from isal import igzip

TABLES = [
    "ADMISSIONS", "PATIENTS", "ICUSTAYS", "TRANSFERS", "CHARTEVENTS", "LABEVENTS", "DIAGNOSES_ICD", "PROCEDURES_ICD",
    "CPTEVENTS", "PRESCRIPTIONS", "PROCEDUREEVENTS_MV",
]  # fmt: skip
IDS = ["subject_id", "hadm_id", "icustay_id"]
ID_SHIFT = 1_000_000
NOTE_BYTES_PER_STAY = 68_000  # MIMIC-III has about 4 GB for 58,976 stays


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("demo", type=Path, help="the MIMIC-III demo's folder")
    parser.add_argument("texts", type=Path, help="a CSV whose longest column holds the texts, such as MTSamples")
    parser.add_argument("folder", type=Path, help="a new folder")
    parser.add_argument("--copies", type=int, default=436, help="436 gives MIMIC-III's 331 million chart rows")
    arguments = parser.parse_args()

    arguments.folder.mkdir(parents=True)
    copies = range(arguments.copies)
    for table in TABLES:
        rows = read(arguments.demo, table)
        write(arguments.folder, table, (shifted(rows, copy) for copy in copies))
    columns = pl.read_csv(arguments.texts, infer_schema=False).get_columns()
    texts = max(columns, key=lambda column: column.str.len_bytes().sum()).drop_nulls()
    stays = read(arguments.demo, "ADMISSIONS")
    write(arguments.folder, "NOTEEVENTS", (shifted(notes(stays, texts, copy), copy) for copy in copies))


def read(demo: Path, table: str) -> pl.DataFrame:
    rows = pl.read_csv(next(demo.glob(f"{table}.csv*")), infer_schema=False)
    return rows.with_columns(pl.selectors.by_name(IDS, require_all=False).cast(pl.Int64))


def shifted(rows: pl.DataFrame, copy: int) -> pl.DataFrame:
    return rows.with_columns(pl.col(name) + copy * ID_SHIFT for name in IDS if name in rows.columns)


def notes(stays: pl.DataFrame, texts: pl.Series, copy: int) -> pl.DataFrame:
    """Texts drawn at random and spread evenly over each stay."""
    per_stay = round(NOTE_BYTES_PER_STAY * len(texts) / texts.str.len_bytes().sum())
    rows = stays.join(pl.DataFrame({"place": range(per_stay)}), how="cross")
    start, end = pl.col("admittime").str.to_datetime(), pl.col("dischtime").str.to_datetime()
    written_at = start + (end - start) * pl.col("place") / per_stay
    return rows.select(
        "subject_id",
        "hadm_id",
        row_id=pl.int_range(pl.len()) + copy * len(rows),
        chartdate=written_at.dt.date(),
        charttime=written_at,
        storetime=written_at,
        category=pl.lit("Nursing"),
        iserror=None,
        text=texts.sample(len(rows), with_replacement=True, shuffle=True, seed=copy),
    )


def write(folder: Path, table: str, parts: Iterator[pl.DataFrame]) -> None:
    with igzip.open(folder / f"{table}.csv.gz", "wb") as file:
        for place, part in enumerate(parts):
            file.write(part.write_csv(include_header=place == 0, datetime_format="%Y-%m-%d %H:%M:%S").encode())


if __name__ == "__main__":
    main()
