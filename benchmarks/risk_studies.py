"""Times the three risk studies on a build, and `hapi score` on 1,000 of its stays. Linux only, for the peak memory."""

import argparse
import sys
import tempfile
from pathlib import Path

from build import measure

from hapi.database import connect
from hapi.studies.risk.options import STUDIES

PATIENTS = 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("db", type=Path)
    parser.add_argument("--studies", nargs="+", choices=list(STUDIES), default=list(STUDIES))
    arguments = parser.parse_args()
    hapi, db = Path(sys.executable).with_name("hapi"), arguments.db.resolve()
    with connect(db) as connection:
        # The longest stays, which have the most observations, are those still in hospital after so many hours.
        [(hours,)] = connection.sql(
            "select (epoch(discharged_at - admitted_at) // 3600)::int - 1 as hours from core.stays "
            f"order by hours desc limit 1 offset {PATIENTS - 1}"
        ).fetchall()
    with tempfile.TemporaryDirectory() as scratch:
        for study in arguments.studies:
            run = Path(scratch, study)
            measure(f"hapi study {study}", [hapi, "study", study, "--db", db, "--out", run])
            options = ["--hours-after-admission", str(hours), "--out", Path(scratch, "scores.duckdb")]
            measure(f"hapi score, {PATIENTS:,} patients", [hapi, "score", run, "--db", db, *options])


if __name__ == "__main__":
    main()
