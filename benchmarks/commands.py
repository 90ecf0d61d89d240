"""Times the commands that a nurse waits for, each in a process of its own, on a built database."""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from hapi.database import connect


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("db", type=Path)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    db = ["--db", str(arguments.db.resolve())]
    with connect(arguments.db) as connection:
        longest = "select hadm_id::text, count(*) from quality.stay_timelines group by all order by 2 desc limit 1"
        [(stay, entries)] = connection.sql(longest).fetchall()
    commands = {
        "--help": ["--help"],
        f"explain, the longest timeline ({entries} entries)": ["explain", stay, "--note-text", *db],
        "explain --html": ["explain", stay, "--html", *db],
        "report": ["report", *db],
        "export": ["export", *db],
        "review draw": ["review", "draw", *db],
    }
    for name, command in commands.items():
        seconds = [timed(command) for _ in range(arguments.repeats)]
        print(f"{statistics.median(seconds):6.2f} s (at most {max(seconds):.2f})  hapi {name}")


def timed(command: list[str]) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        started = time.perf_counter()
        subprocess.run([Path(sys.executable).with_name("hapi"), *command], cwd=scratch, capture_output=True, check=True)
        return time.perf_counter() - started


if __name__ == "__main__":
    main()
