"""What both engines build: a synthetic hospital with every invented patient and sentence, as Parquet."""

from dataclasses import replace
from datetime import datetime

import duckdb
import pyarrow.parquet as pq
from building import PROJECT, write_tables
from invented import LONG_NOTE, Patient, load_note_sentences, load_patients, load_sentences, mimic_tables
from invented_hospital import hospital_tables

from hapi.cli import main
from hapi.sources.reading import EMPTY_SPELLINGS

# Where Java's regular expressions, left to themselves, differ from DuckDB's or never finish.
AWKWARD_NOTES = [
    "épressure ulcer on heel, and a bedsoreé too",
    "PRE\u017f\u017fURE ULCER. No pressure İnjury. pressure \u0131njury",
    "no\x0bpressure\x0bulcer\x0b\n\x0b\nDecub on heel",
    "No\u00a0pressure\u2003sore\u2028decub:\u0085stage 2\r",
    "no rash\rbedsore 😀 on 😀 coccyx \U0001d400 stage 3",
    "no ٣ \uff12 é ß ǅ pressure ulcer",
    "Decub?\n",
    "decub İİİ stage 2 sacrum",
    "no " + "a-" * 20_000 + "b c d e f pressure ulcer",
    "no " + "a/" * 20_000 + "b pressure ulcer",
    "turned " * 30_000 + ". Bedsore on heel",
    "decub " + "." * 5_000 + " " * 5_000 + "stage 2",
]
# Clocks in New York go forward in the night after this admission, so 02:30 never came there.
OVER_A_CLOCK_CHANGE = [
    Patient("", 0, {"chart": {when: "stage 2"}}, datetime(2024, 3, 9, 2, 30)) for when in ("24h", "24h01")
]
TIED_ROWS = Patient("", 0, {"chart": {f"30h{at}": "stage 2" for at in ("", " at Sacrum", " at Heel")}})


def invented_patients():
    patients = load_patients() + [patient for patient, _ in load_sentences() + load_note_sentences()]
    patients += [
        LONG_NOTE,
        TIED_ROWS,
        *OVER_A_CLOCK_CHANGE,
        *(Patient("", 0, {"notes": {"60h": text}}) for text in AWKWARD_NOTES),
    ]
    return [replace(patient, hadm_id=700_001 + place) for place, patient in enumerate(patients)]


def write_parquet(folder, *csv_folders):
    """Each table's rows from all the folders in one file of text columns."""
    for name in {
        path.relative_to(root).as_posix().split(".")[0] for root in csv_folders for path in root.rglob("*.csv*")
    }:
        files = [str(path) for root in csv_folders for path in root.glob(f"{name}.csv*")]
        rows = duckdb.sql(
            """from read_csv(?, header = true, all_varchar = true, union_by_name = true, parallel = false,
            delim = ',', quote = '"', escape = '"')""",
            params=[files],
        )
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        pq.write_table(rows.to_arrow_table(), folder / f"{name}.parquet")
    return folder


def hospital_folder(scratch):
    options = ["--stays", "700", "--prevalence", "dense", "--volume", "small", "--source", "hospital"]
    assert main(["synth", str(scratch / "synthetic"), *options]) == 0
    tables = hospital_tables(invented_patients())
    assessment = tables["skin_assessments"][-1][:3]
    tables["skin_assessments"] += [[*assessment, *[f" {empty}\u00a0"] * 4] for empty in EMPTY_SPELLINGS]
    invented = write_tables(scratch / "invented", tables)
    return write_parquet(scratch / "it's a {ward} [1]", scratch / "synthetic", invented)


def typed_mimic_folder(scratch):
    """The sample and the invented patients, with ids, times and numbers typed as a warehouse has them."""
    tables = mimic_tables(invented_patients())
    header, *notes = tables["NOTEEVENTS"]
    tables["NOTEEVENTS"] = [["row_id", *header], *([10**7 + place, *note] for place, note in enumerate(notes))]
    folder = write_parquet(scratch / "typed", PROJECT / "sample", write_tables(scratch / "invented", tables))
    types = {"hadm_id": "double", "subject_id": "decimal(12, 2)", "id": "int", "time": "timestamp"}
    types |= {"chartdate": "date", "valuenum": "double", "error": "boolean"}
    for path in folder.glob("*.parquet"):
        rows = pq.read_table(path)
        casts = [
            f'"{name}"::{next((to for end, to in types.items() if name.lower().endswith(end)), "text")} as "{name}"'
            for name in rows.column_names
        ]
        pq.write_table(duckdb.from_arrow(rows).select(", ".join(casts)).to_arrow_table(), path)
    return folder
