"""Values as people and spreadsheets write them: each is read rightly, or stops the build and says how to settle it."""

from datetime import date, datetime

import pytest
from dbt_common.exceptions import DbtRuntimeError
from staging import HospitalStaging


@pytest.fixture(scope="module")
def staging(hospital_build, tmp_path_factory):
    return HospitalStaging(hospital_build, tmp_path_factory.mktemp("staging"))


def read(staging, table, column, written, staged_as=None, **others):
    """What each written value becomes, when all are in one file."""
    id_column = "subject_id" if table == "stays" else "hadm_id"
    rows = [
        {"hadm_id": "x", id_column: f"row {place:03}", column: value, **others} for place, value in enumerate(written)
    ]
    staged = sorted(staging.stage(table, rows), key=lambda row: row[id_column])
    return dict(zip(written, (row[staged_as or column] for row in staged), strict=True))


AFTERNOON = [
    "2024-03-15 14:05", "2024-03-15T14:05:00", "2024-03-15 14:05:00.000", "2024/03/15 14:05", "2024.3.15 14.05",
    "2024-03-15 2:05 PM", "20240315 1405", "202403151405", "20240315T140500", "15-Mar-2024 14:05",
    "15-MAR-24 02.05.00 PM", "15 March 2024 14:05", "15MAR2024:14:05:00", "Mar 15, 2024 2:05pm",
    "March 15th, 2024 at 2:05 p.m.",
    "Fri, 15 Mar 2024 14:05:00", "Friday, March 15, 2024 2:05:00\u202fPM", "Mar 15 2024  2:05PM",
]  # fmt: skip
DAY_FIRST = ["15/03/2024 14:05", "15.03.2024 14:05", "15-3-24 14:05", "15. 3. 2024, 14:05"]
MONTH_FIRST = ["03/15/2024 14:05", "3/15/24 2:05 PM", "3/15/2024 1405", "3-15-2024 02:05:00 pm"]


@pytest.mark.parametrize("written", [AFTERNOON + DAY_FIRST, AFTERNOON + MONTH_FIRST])
def test_spellings_of_a_time(staging, written):
    assert read(staging, "unit_stays", "entered_at", written) == dict.fromkeys(written, datetime(2024, 3, 15, 14, 5))


@pytest.mark.parametrize(
    "expected",
    [
        {"01/02/2024 10:00": datetime(2024, 2, 1, 10), "13/02/2024 10:00": datetime(2024, 2, 13, 10)},
        {"01/02/2024 10:00": datetime(2024, 1, 2, 10), "01/13/2024 10:00": datetime(2024, 1, 13, 10)},
        {"9999-12-31 00:00:00": None, "12/31/9999": None},
        {"15/03/24": datetime(2024, 3, 15), "02/04/24": datetime(2024, 4, 2)},
        {"02/02/2024": datetime(2024, 2, 2), "1 Sept 2024 3 pm": datetime(2024, 9, 1, 15)},
        {"2024-03-15 12:10 AM": datetime(2024, 3, 15, 0, 10), "2024-03-15 12:10 PM": datetime(2024, 3, 15, 12, 10)},
        {"3/15/2024 2400": datetime(2024, 3, 16), "3/15/2024 0:00:01,5": datetime(2024, 3, 15, 0, 0, 1, 500_000)},
    ],
)
def test_the_file_settles_the_order_and_the_clock_its_edges(staging, expected):
    assert read(staging, "unit_stays", "entered_at", list(expected)) == expected


def test_a_note_with_only_a_date_has_no_time(staging):
    assert read(staging, "notes", "written_at", ["15 Mar 2024", "2024-03-15", "2024-03-15 00:00"], "charted_at") == {
        "15 Mar 2024": None,
        "2024-03-15": None,
        "2024-03-15 00:00": datetime(2024, 3, 15),
    }


@pytest.mark.parametrize(
    ("table", "column", "others"),
    [("observations", "observed_at", {"name": "albumin", "value": "3"}), ("skin_assessments", "assessed_at", {})],
)
def test_an_entry_with_only_a_date_is_known_at_the_end_of_that_day(staging, table, column, others):
    expected = {"2024-03-15": datetime(2024, 3, 15, 23, 59, 59), "2024-03-15 00:00": None}
    assert read(staging, table, column, list(expected), "recorded_at", **others) == expected


def test_a_birth_year_of_two_digits_is_before_admission(staging):
    expected = {"3/15/45": date(1945, 3, 15), "3/15/75": date(1975, 3, 15), "3/15/05": date(2005, 3, 15)}
    expected |= {"3/16/24": date(1924, 3, 16), "3/15/2020": date(2020, 3, 15)}
    assert read(staging, "stays", "birth_date", list(expected), "born_at", admitted_at="3/15/24 10:00") == expected


STAGES = {
    "stage 2": ["2", "2.0", "II", "ii", "Stage II", "stage 2", "STAGE2", "Stage-2", "Category II", "Grade 2",
                "Stage 2 Pressure Injury", "Pressure ulcer, stage II", "2 - Stage II", "Through Dermis"],
    "stage 1": ["1", "Stage I"],
    "stage 3": ["III"],
    "stage 4": ["Stage IV"],
    "deep tissue injury": ["DTI", "dtpi", "sDTI", "Deep Tissue Pressure Injury", "Suspected deep-tissue injury"],
    "unstageable": ["Unstageable", "unstageable pressure injury"],
    "healed": ["Healed"],
    "mucosal": ["Mucosal", "Mucosal membrane pressure injury"],
    "not a stage": ["none", "None", "0", "N/A", "No pressure injury", ""],
}  # fmt: skip


def test_spellings_of_a_stage(staging):
    expected = {written: stage for stage, spellings in STAGES.items() for written in spellings}
    assert read(staging, "skin_assessments", "stage", list(expected)) == expected


def test_spellings_of_one_wound(staging):
    assert set(read(staging, "skin_assessments", "wound_id", ["1", "01", "1.0"]).values()) == {"1"}
    assert set(read(staging, "skin_assessments", "site", ["Sacrum", "Sacrum."]).values()) == {"Sacrum"}


def test_spellings_of_yes_and_no(staging):
    expected = dict.fromkeys(["Y", "yes", "TRUE", "true", "1", "1.0"], True)
    expected |= dict.fromkeys(["N", "No", "FALSE", "0", ""], False)
    assert read(staging, "stays", "died", list(expected), "died_in_hospital") == expected
    assert (
        read(staging, "skin_assessments", "present_on_admission", list(expected), "is_present_on_admission") == expected
    )


def test_spellings_of_a_code_and_its_flag(staging):
    codes = {"L89.152": "L89152", "l89152": "L89152", "707.03": "70703", "707,03": "70703", "70703.0": "70703"}
    codes |= {"707": "7070", "038.9": "0389", "70.7": "0707"}
    assert read(staging, "diagnoses", "code", list(codes)) == codes
    systems = {"L89.152": "ICD-10-CM", "E43": "ICD-10-CM", "707.03": "ICD-9-CM", "E849.0": "ICD-9-CM"}
    assert read(staging, "diagnoses", "code", list(systems), "code_system") == systems
    flags = {"Y": "Y", "true": "Y", "1": "Y", "no": "N", "u": "U", "W": "W", "exempt": None, "": None}
    assert read(staging, "diagnoses", "present_on_admission", list(flags), code="L89.152") == flags


@pytest.mark.parametrize(
    "expected",
    [
        {"72,5": 72.5, "1,234": 1.234, "0,125": 0.125, "80": 80, "1.234,5": 1234.5},
        {"72.5": 72.5, "1,234": 1234, "1.234": 1.234, "1,234.5": 1234.5, "refused": None},
    ],
)
def test_the_file_settles_the_decimal_mark(staging, expected):
    assert read(staging, "observations", "value", list(expected), "value_number", name="Weight") == expected


def test_ids_match_their_stay_with_or_without_leading_zeros(staging):
    staging.list_stays(["007", "08", "8", "100001", "09", "009", "A1"])
    expected = {
        "007": "007",
        "7": "007",
        "7.0": "007",
        "08": "08",
        "8": "8",
        "100001.0": "100001",
        "A1": "A1",
        "5": "5",
    }
    staged = staging.stage("unit_stays", [{"hadm_id": written, "unit": written} for written in expected])
    assert {row["unit"]: row["hadm_id"] for row in staged} == expected
    with pytest.raises(DbtRuntimeError, match='"9" matches several stays'):
        staging.stage("unit_stays", [{"hadm_id": "9"}])


@pytest.mark.parametrize(
    ("table", "column", "written", "remedy", "others"),
    [
        ("unit_stays", "entered_at", ["01/02/2024 10:00"], "Set HAPI_DATE_ORDER", {}),
        ("unit_stays", "entered_at", ["13/02/2024", "02/13/2024"], "other dates in the file have the day first", {}),
        ("unit_stays", "entered_at", ["2024-03-15T14:05:00+01:00"], "Set HAPI_TIME_ZONE", {}),
        ("unit_stays", "entered_at", ["2024-02-30 10:00"], "is not a date or time", {}),
        ("unit_stays", "entered_at", ["3/15/2024 13:05 AM"], "is not a date or time", {}),
        ("unit_stays", "entered_at", ["21.05.2024", "03/04/2024"], "Set HAPI_DATE_ORDER", {}),
        ("unit_stays", "entered_at", ["24/03/15"], "could have the year first", {"left_at": "24/03/20"}),
        ("skin_assessments", "stage", ["-1"], "is not a known stage", {}),
        ("unit_stays", "entered_at", ["45366.5"], "is not a date or time", {}),
        ("unit_stays", "entered_at", ["15-Mar"], "is not a date or time", {}),
        ("unit_stays", "hadm_id", ["1.23457E+11"], "a spreadsheet has rounded", {}),
        ("stays", "birth_date", ["3/15/22"], "a child or a centenarian", {"admitted_at": "2024-03-15 10:00"}),
        ("stays", "died", ["maybe"], "neither yes nor no", {}),
        ("stays", "malnutrition", ["some"], "Write none, moderate or severe", {}),
        ("skin_assessments", "stage", ["Stage V"], "add it once to seeds/hospital_stage_values.csv", {}),
        ("skin_assessments", "stage", ["2-3"], "is not a known stage", {}),
        ("skin_assessments", "stage", ["Pressure injury"], "is not a known stage", {}),
        ("diagnoses", "code", ["L89.152"], "is not of the icd_version", {"icd_version": "9"}),
        ("diagnoses", "code", ["J18.9, L89.152"], "is not one code", {}),
        ("observations", "unit", ["stone"], "add it to seeds/unit_conversions.csv", {"name": "weight"}),
        ("observations", "value", ["1,234"], "a thousands mark", {"name": "weight"}),
        ("observations", "value", ["72,5", "1.234"], "a thousands mark", {"name": "weight"}),
    ],
)
def test_what_cannot_be_settled_stops_and_says_how(staging, table, column, written, remedy, others):
    with pytest.raises(DbtRuntimeError) as raised:
        read(staging, table, column, written, **others)
    assert f'{table}.csv: row {len(written)} below the header, column {column}: "{written[-1]}"' in str(raised.value)
    assert remedy in str(raised.value)
