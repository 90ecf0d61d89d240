"""How far each definition agrees with what happened in the simulator. SYNTHETIC: it says nothing about patients.

uv run python benchmarks/truth_agreement.py
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from hapi.database import connect

AGREEMENT = """
with judged as (
    select
        definition,
        version,
        label = 1 as is_case,
        truth.has_hospital_acquired_injury as is_true
    from labels.all_labels
    inner join read_csv($truth) as truth on all_labels.hadm_id::text = truth.hadm_id::text
)
select
    definition || '_v' || version,
    count(is_case),
    count(*) filter (is_case),
    avg(is_true::int) filter (is_case),
    avg(is_case::int) filter (is_true),
    avg((not is_case)::int) filter (not is_true),
    avg(coalesce(is_case, false)::int) filter (is_true)
from judged
inner join seeds.definitions using (definition, version)
group by definition, version, display_order
order by display_order
"""


def main() -> None:
    hapi = Path(sys.executable).with_name("hapi")
    for source in ["mimic_iii", "hospital"]:
        with tempfile.TemporaryDirectory() as scratch:
            data, db = Path(scratch, "data"), Path(scratch, "hapi.duckdb")
            for command in [["synth", data], ["build", "--data", data, "--db", db]]:
                subprocess.run([hapi, *command, "--source", source], check=True, stdout=subprocess.DEVNULL)
            with connect(db) as database:
                rows = database.execute(AGREEMENT, {"truth": str(data / "truth/stays.csv")}).fetchall()
        print(f"\nSYNTHETIC, {source} layout\n")
        print("| Definition | Stays labelled | Cases | Precision | Sensitivity | Specificity | Of all injured |")
        print("|---" * 7 + "|")
        for view, labelled, cases, *shares in rows:
            print(f"| `{view}` | {labelled:,} | {cases} |", *(f"{share:.3f} |" for share in shares))


if __name__ == "__main__":
    main()
