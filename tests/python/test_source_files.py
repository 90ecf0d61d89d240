"""The file reader that every source shares: each form of a file gives the clean rows, or a clear message."""

import csv
import gzip
import io
import math
import subprocess
import sys
from dataclasses import replace
from datetime import datetime
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from building import PROJECT

from hapi.errors import HapiError
from hapi.settings import check_time_settings, database_path
from hapi.sources.folder import check_folder, find_file, refuse_other_layout
from hapi.sources.reading import TableReading
from hapi.sources.tables import MEGABYTE, source_tables

NOTES = source_tables(PROJECT, "hospital")["notes"]
HEADER = ["hadm_id", "written_at", "text"]
ROWS = [
    ["007", "2024-01-02 03:04:05", 'Secret "one", two;\tthree\n8,2024-01-02 03:04:05,"looks like a row"'],
    ["8", "2024-01-03 00:00:00", "# café"],
    ["9", None, "Secret\n\nlast"],
]


def as_csv(rows=ROWS, header=HEADER, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows([header, *rows])
    return text.getvalue().encode()


def read(folder, name, content, table=NOTES, item_ids=()):
    folder.mkdir(exist_ok=True)
    (folder / name).write_bytes(content)
    reading = TableReading(find_file(folder, table), table, item_ids)
    return reading, reading.rows().read_all()


def values(table):
    return [list(row.values()) for row in table.select(HEADER).to_pylist()]


CLEAN = as_csv()
FORMS = {
    "clean": CLEAN,
    "upper-case quoted header": as_csv(header=[name.upper() for name in HEADER], quoting=csv.QUOTE_ALL),
    "headings with spaces": as_csv(header=["Hadm ID", " Written at ", "Text"]),
    "other column order": as_csv([row[::-1] for row in ROWS], HEADER[::-1]),
    "extra and unnamed columns": as_csv([[0, *row, "x", ""] for row in ROWS], ["", *HEADER, "author", ""]),
    "byte-order mark": b"\xef\xbb\xbf" + as_csv(quoting=csv.QUOTE_ALL),
    "CRLF": as_csv(lineterminator="\r\n"),
    "CR": as_csv(lineterminator="\r", quoting=csv.QUOTE_ALL),
    "semicolons": as_csv(delimiter=";"),
    "tabs": as_csv(delimiter="\t"),
    "no last line break": CLEAN.rstrip(),
    "blank lines": b"\n\n" + as_csv([ROWS[0], [], ["  "], *ROWS[1:], []]),
    "empty rows": as_csv([["", "", ""], *ROWS, ["", ""], [" ", "", ""]]),
    "title": b'Notes by hadm_id, "March\n,,\n' + CLEAN,
    "title in a semicolon file": b"sep=;\nNotes, March;;\n" + as_csv(delimiter=";"),
    "spaces around values": as_csv([[f" {value or ''} " for value in row] for row in ROWS]),
    "a comma in a heading of a semicolon file": as_csv(
        [[*row, 1] for row in ROWS], [*HEADER, "Size (l, w)"], delimiter=";"
    ),
    "a title that names the columns": b"Notes by hadm_id, written_at and text\n" + CLEAN,
    "a wrapped heading": as_csv([[1, *row] for row in ROWS], ["Wound\nsize", *HEADER]),
    "a wide header": as_csv([row + [""] * 900 for row in ROWS], HEADER + [f"extra column {n}" for n in range(900)]),
    "spaces around quotes": CLEAN.replace(b"# caf\xc3\xa9", b' "# caf\xc3\xa9" ').replace(b'last"', b'last" '),
    "NULL for empty": as_csv([[value or "NULL" for value in row] for row in ROWS]),
    "NA with spaces for empty": as_csv([[value or " NA " for value in row] for row in ROWS]),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", ["notes.csv", "NOTES.CSV.GZ"])
def test_a_form_gives_the_clean_rows(tmp_path, form, name):
    content = gzip.compress(FORMS[form]) if name.endswith("GZ") else FORMS[form]
    reading, rows = read(tmp_path / "it's a [folder] id=7", name, content)
    assert values(rows) == ROWS
    assert reading.rows_read - reading.blank_rows == len(ROWS)


def test_empty_rows_are_counted(tmp_path):
    reading, _ = read(tmp_path, "notes.csv", FORMS["empty rows"])
    assert (reading.rows_read, reading.blank_rows) == (6, 3)


@pytest.mark.parametrize("content", [as_csv([]), as_csv([]).rstrip()])
def test_a_header_alone_is_a_table_without_rows(tmp_path, content):
    reading, rows = read(tmp_path, "notes.csv", content)
    assert (reading.rows_read, len(rows)) == (0, 0)


def test_typed_parquet(tmp_path):
    file = io.BytesIO()
    times = pa.array([datetime(2024, 1, 2, 3, 4, 5), None], pa.timestamp("ms"))
    pq.write_table(
        pa.table({"TEXT": pa.array(["a", "b"]).dictionary_encode(), "HADM_ID": [100001.0, 2.0], "written_at": times}),
        file,
    )
    _, rows = read(tmp_path, "Notes.parquet", file.getvalue())
    assert values(rows) == [["100001", "2024-01-02 03:04:05.000", "a"], ["2", None, "b"]]


@pytest.mark.parametrize("shift", range(8))
def test_a_character_or_quote_may_lie_across_two_checked_parts(tmp_path, shift):
    rows = [["1", None, "x" * (MEGABYTE - 12 + shift) + '€"\n€' * 3], *ROWS]
    _, found = read(tmp_path, "notes.csv", as_csv(rows))
    assert values(found) == rows


def test_a_very_long_note_is_read_whole(tmp_path):
    rows = [*ROWS, *[["1", "2024-01-01", "word\n" * 3_000_000 + "end"]] * 2]
    assert values(read(tmp_path, "notes.csv", as_csv(rows))[1]) == rows


def test_parquet_numbers_read_as_a_clean_file_has_them(tmp_path):
    file = io.BytesIO()
    ids = pa.array([Decimal(1), Decimal("2.5"), None], pa.decimal128(38, 10))
    pq.write_table(pa.table({"hadm_id": ids, "written_at": ["a"] * 3, "text": [12345678901.0, 0.5, math.nan]}), file)
    _, rows = read(tmp_path, "notes.parquet", file.getvalue())
    assert values(rows) == [["1", "a", "12345678901"], ["2.5000000000", "a", "0.5"], [None, "a", None]]


def test_quotes_inside_unquoted_values_are_text(tmp_path):
    _, rows = read(tmp_path, "notes.csv", b'hadm_id,written_at,text\n1,,a 2" wound\n2,,said "ow"\n3,,"two\nlines"\n')
    assert rows["text"].to_pylist() == ['a 2" wound', 'said "ow"', "two\nlines"]


def test_a_quote_left_open_in_a_chart_file_hides_no_row(tmp_path):
    labs = source_tables(PROJECT, "mimic_iii")["labevents"]
    with pytest.raises(HapiError, match="opens on line 1 below"):
        read(tmp_path, "LABEVENTS.csv", as_csv([], labs.columns) + b'1,2,,"a,\n1,551,,"b",\n', labs, {551})


def test_only_seeded_items_and_unreadable_ones_pass_the_reader(tmp_path):
    labs = source_tables(PROJECT, "mimic_iii")["labevents"]
    rows = [[1, item, "", "", ""] for item in ["551", "551.0", " 551", "552", "552.0", "five"]]
    reading, kept = read(tmp_path, "LABEVENTS.csv", as_csv(rows, labs.columns), labs, {551})
    assert (reading.rows_read, kept["itemid"].to_pylist()) == (6, ["551", "551.0", "551", "five"])


def changed_byte(content, place):
    return content[:place] + bytes([content[place] ^ 1]) + content[place:][1:]


LONG = as_csv(ROWS * 20_000)
STORED_GZIP = gzip.compress(LONG, compresslevel=0)
FAULTS = {
    "cut gzip": ("notes.csv.gz", gzip.compress(LONG)[:-200], "cut short, corrupt"),
    "gzip without its checksum": ("notes.csv.gz", gzip.compress(LONG)[:-8], "cut short, corrupt"),
    "gzip with one changed letter": ("notes.csv.gz", changed_byte(STORED_GZIP, STORED_GZIP.rindex(b"last")), "corrupt"),
    "gzip with one changed comma": ("notes.csv.gz", changed_byte(STORED_GZIP, STORED_GZIP.rindex(b",,")), "corrupt"),
    "not gzip": ("notes.csv.gz", CLEAN, "not a gzip file"),
    "cut inside a note": ("notes.csv", CLEAN[:-4], "ends inside a quoted value"),
    "cut at a line break inside a note": ("notes.csv", CLEAN[:-6], "ends inside a quoted value"),
    "a quote left open": (
        "notes.csv",
        CLEAN + b'1,,"Secret\n2,,"two"\n',
        "opens on line 7 below the header is not closed",
    ),
    "two quotes left open": ("notes.csv", LONG + b'1,,"Secret\n2,,"two"\n' * 2, "opens on line 120001 below"),
    "zero bytes at the end": ("notes.csv", CLEAN + b"1,,Sec\0\0\0", "ends in zero bytes"),
    "UTF-16 without a mark": ("notes.csv", as_csv([]).decode().encode("utf-16-le"), "not UTF-8"),
    "cut between values": ("notes.csv", CLEAN + b"10,2024-01", "row 4 below the header has 2 values"),
    "unquoted comma": ("notes.csv", CLEAN + b"10,2024-01-01,Secret, too\n", "row 4 below the header has 4 values"),
    "missing column": ("notes.csv", as_csv(header=["hadm_id", "time", "text"]), "no column written_at"),
    "no header": ("notes.csv", as_csv(ROWS[1:], ROWS[0]), "no column hadm_id"),
    "a column twice": ("notes.csv", as_csv([], [*HEADER, "TEXT"]), "column text twice"),
    "empty": ("notes.csv", b"", "is empty"),
    "Latin-1": ("notes.csv", CLEAN.decode().encode("latin-1"), "not UTF-8"),
    "Latin-1 far down": ("notes.csv", LONG + b"1,2024-01-01,Secret \xe9\n", "not UTF-8"),
    "UTF-16": ("notes.csv", CLEAN.decode().encode("utf-16"), "not UTF-8"),
    "cut Parquet": ("notes.parquet", b"PAR1 Secret", "not a whole Parquet file"),
    "a workbook": ("Notes.xlsx", b"PK", "Save it as notes.csv"),
    "a second download": ("notes (1).csv", CLEAN, "Save it as notes.csv"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_names_the_file_and_the_cause_but_no_note(tmp_path, fault):
    name, content, cause = FAULTS[fault]
    with pytest.raises(HapiError, match=cause) as raised:
        read(tmp_path, name, content, replace(NOTES, row_limit_bytes=MEGABYTE))
    assert name in str(raised.value)
    assert "secret" not in str(raised.value).lower()


def test_a_process_that_ends_on_a_fault_in_a_large_file_does_not_crash(tmp_path):
    (tmp_path / "notes.csv").write_bytes(as_csv([["1"]]) + b"1,2,3\n" * 20_000_000)
    script = f"""
from pathlib import Path
from hapi.sources import reading, tables
notes = tables.source_tables(Path({str(PROJECT)!r}), "hospital")["notes"]
reading.TableReading(Path("notes.csv"), notes, ()).rows().read_all()
"""
    ended = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert (ended.returncode, "row 1 below the header" in ended.stderr) == (1, True)


@pytest.mark.parametrize("megabytes", [1.2, 5])
def test_a_row_past_the_limit_is_refused(tmp_path, megabytes):
    content = as_csv([["1", "2024-01-01", "x" * int(megabytes * MEGABYTE)]])
    with pytest.raises(HapiError, match="longer than the limit of 1 MB"):
        read(tmp_path, "notes.csv", content, replace(NOTES, row_limit_bytes=MEGABYTE))


@pytest.mark.parametrize("name", ["NOTES.csv.gz", "notes (1).csv", "notes - Copy.csv", "notes_2.parquet"])
def test_two_files_for_one_table(tmp_path, name):
    for file in ("notes.csv", "notes.xlsx", "notes_dictionary.csv"):
        (tmp_path / file).write_bytes(CLEAN)
    check_folder(tmp_path, [NOTES])
    (tmp_path / name).write_bytes(CLEAN)
    with pytest.raises(HapiError, match="more than one file for notes") as raised:
        check_folder(tmp_path, [NOTES])
    assert name in str(raised.value)


def test_a_database_named_after_a_schema_is_refused():
    with pytest.raises(HapiError, match=r"Try hapi-labels\.duckdb"):
        database_path("out/labels.duckdb")


@pytest.mark.parametrize(
    ("folder", "source", "right_source"),
    [
        ("sample", "hospital", "mimic_iii"),
        ("sample", "mimic_iv", "mimic_iii"),
        ("docs/templates", "mimic_iii", "hospital"),
    ],
)
def test_the_wrong_source_for_a_folder_is_named(folder, source, right_source):
    refuse_other_layout(PROJECT / folder, right_source, PROJECT)
    with pytest.raises(HapiError, match=f"Set HAPI_SOURCE={right_source}"):
        refuse_other_layout(PROJECT / folder, source, PROJECT)


def test_an_unknown_source_is_named():
    with pytest.raises(HapiError, match="one of: hospital, mimic_iii, mimic_iv"):
        source_tables(PROJECT, "mimic3")


@pytest.mark.parametrize("setting", ["HAPI_DATE_ORDER", "HAPI_TIME_ZONE"])
def test_an_unknown_time_setting_is_named(monkeypatch, setting):
    monkeypatch.setenv(setting, "Europe")
    with pytest.raises(HapiError, match=f"{setting} is 'Europe'"):
        check_time_settings()
