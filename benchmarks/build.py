"""Times a whole `dbt build` of a gzipped MIMIC-III folder beside other ways of reading the same files.

Each runs in a process of its own, one after another. Linux only, for the peak memory.
"""

import argparse
import csv
import gzip
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROJECT = Path(__file__).parents[1]
PEERS = ["duckdb", "gzip", "polars", "pandas"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=PEERS, help="pandas needs a small folder")
    parser.add_argument("--keep", type=Path, help="build into this new database and keep it")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        db = (arguments.keep or Path(scratch, "hapi.duckdb")).resolve()
        os.environ.update(HAPI_DATA=str(arguments.folder.resolve()), HAPI_DB=str(db), HAPI_SOURCE="mimic_iii")
        dbt = [Path(sys.executable).with_name("dbt"), "build", "--target-path", scratch, "--log-path", scratch]
        ours = measure("dbt build", dbt)
        measure("dbt build --select ehapi+", [*dbt, "--select", "ehapi+"])
        files = report_database(db, arguments.folder.resolve())
        for peer in arguments.peers:
            command = [sys.executable, __file__, "--run-peer", peer, scratch, *files]
            measure(peer, ["gzip", "-dc", *files] if peer == "gzip" else command, ours)


def measure(name: str, command: list[str | Path], ours: float | None = None) -> float:
    started = time.perf_counter()
    process = subprocess.Popen(command, cwd=PROJECT, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        sys.exit(f"{name} failed")
    ratio = f", {seconds / ours:.2f} times the build's" if ours else ""
    cores = (usage.ru_utime + usage.ru_stime) / seconds
    print(f"{name}: {seconds:.1f} s{ratio}, {cores:.1f} cores, {usage.ru_maxrss * 1024 / 1e9:.1f} GB", flush=True)
    return seconds


def report_database(db: Path, folder: Path) -> list[Path]:
    """Prints the build's size and its slowest label view, and returns the files that it read."""
    from hapi.database import connect

    with connect(db) as connection:
        files = connection.sql("select file_name, rows_read from quality.build_info where rows_read > 0").fetchall()
        views = connection.sql("select view_name from duckdb_views() where schema_name = 'labels'").fetchall()
        seconds = {}
        for (view,) in views:
            started = time.perf_counter()
            connection.execute(f"create or replace temp table answer as from labels.{view}")
            seconds[view] = time.perf_counter() - started
    print("rows:", ", ".join(f"{name} {rows:,}" for name, rows in sorted(files, key=lambda file: -file[1])[:4]))
    print(f"database: {db.stat().st_size / 1e9:.1f} GB")
    slowest = max(seconds, key=seconds.__getitem__)
    print(f"slowest label view, read whole: {slowest}, {seconds[slowest]:.2f} s", flush=True)
    return [folder / name for name, _ in files]


def run_peer(peer: str, scratch: Path, files: list[Path]) -> None:
    read = {"duckdb": load_into_duckdb, "polars": scan_with_polars, "pandas": load_into_pandas}[peer]
    for file in files:
        with gzip.open(file, "rt", encoding="utf-8") as text:
            header = next(csv.reader(text))
        read(file, header, scratch)


def load_into_duckdb(file: Path, header: list[str], scratch: Path) -> None:
    """As mimic-code does: every row into a typed table, with DuckDB's default settings."""
    import duckdb

    types = {name: column_type(name.lower()) for name in header}
    with duckdb.connect(scratch / "whole.duckdb") as connection:
        connection.execute(
            f"create table {file.name.split('.')[0]} as from read_csv("
            """?, columns = ?, header = true, auto_detect = false, quote = '"', escape = '"')""",
            [str(file), types],
        )


def column_type(name: str) -> str:
    if name.endswith("id") or name in ("warning", "error"):
        return "integer"
    if name.endswith(("time", "date")):
        return "timestamp"
    return "double" if name == "valuenum" else "text"


def scan_with_polars(file: Path, header: list[str], scratch: Path) -> None:
    """Keeps the seeded items, and checks, casts and stores nothing."""
    import polars as pl

    rows = pl.scan_csv(file, infer_schema=False, new_columns=[name.lower() for name in header])
    if file.name.startswith(("CHARTEVENTS", "LABEVENTS")):
        seeds = [pl.read_csv(seed, infer_schema=False)["item_id"] for seed in PROJECT.glob("seeds/mimic_*_items.csv")]
        rows = rows.filter(pl.col("itemid").is_in(pl.concat(seeds).to_list()))
        rows = rows.select("hadm_id", "itemid", "charttime", "value", "valuenum")
    rows.sink_batches(lambda batch: None)


def load_into_pandas(file: Path, header: list[str], scratch: Path) -> None:
    """As the paper's script does, but once."""
    import pandas as pd

    pd.read_csv(file, low_memory=False)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--run-peer"]:
        run_peer(sys.argv[2], Path(sys.argv[3]), [Path(file) for file in sys.argv[4:]])
    else:
        main()
