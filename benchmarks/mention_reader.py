"""Runs the project's own compiled mention models on any texts, apart from the rest of a build."""

import os
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import pyarrow as pa

PROJECT = Path(__file__).parents[1]
MODELS = ["picked_notes", "note_words", "term_mentions"]


class MentionReader:
    def __init__(self, scratch: Path) -> None:
        settings = {"HAPI_DB": "reader.duckdb", "DBT_TARGET_PATH": "target", "DBT_LOG_PATH": "logs"}
        environment = {name: value for name, value in os.environ.items() if not name.startswith("HAPI_")}
        subprocess.run(
            [
                Path(sys.executable).with_name("dbt"),
                "build",
                "--quiet",
                "-s",
                "+term_mentions",
                "--exclude",
                "resource_type:test",
            ],
            cwd=PROJECT,
            env=environment | {name: str(scratch / value) for name, value in settings.items()},
            check=True,
        )
        compiled = scratch / "target/compiled/hapi/models/evidence"
        self.models = {name: (compiled / f"{name}.sql").read_text(encoding="utf-8") for name in MODELS}
        self.db = duckdb.connect(scratch / "reader.duckdb", config={"threads": 2, "preserve_insertion_order": False})
        # The texts belong to no stay, and none is dropped for that.
        self.db.execute(
            "delete from core.stays; create or replace view evidence.picked_note_rows as select hadm_id, note_id, "
            "timestamp '2150-01-01' as written_at, true as has_time, written_at as known_at, 'Nursing' as category, "
            "note_text, null as drop_reason from evidence.picked_notes"
        )

    def load(self, texts: list[str], copies: int = 1) -> None:
        """Stores the texts on disk as the staged notes. Each one's hadm_id is its place in the list."""
        self.db.register("texts", pa.table({"hadm_id": range(len(texts)), "note_text": texts}))
        self.db.execute(
            "create or replace table staging.stg_notes as select hadm_id, copy as note_id, note_text "
            f"from texts, range({copies}) as copies (copy); checkpoint"
        )

    def read(self) -> float:
        """Fills evidence.term_mentions, and returns the seconds that it took."""
        started = time.perf_counter()
        for name, sql in self.models.items():
            self.db.execute(f"create or replace table evidence.{name} as {sql}")
        return time.perf_counter() - started

    def assertions(self, texts: list[str]) -> list[list[str]]:
        self.load(texts)
        self.read()
        query = "select hadm_id, list(assertion order by mention_number) from evidence.term_mentions group by 1"
        found = dict(self.db.sql(query).fetchall())
        return [found.get(place, []) for place in range(len(texts))]
