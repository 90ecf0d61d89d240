from datetime import timedelta

import pytest
from building import build, write_tables
from invented import ADMITTED_AT, Patient, mimic_tables

HEART_RATE, UNUSED_ITEM, SITE, WOUND_TYPE = 220045, 578, 224032, 224561


def chart_row(hadm_id, item, hours, value="80", error=0):
    charted_at = None if hours is None else ADMITTED_AT + timedelta(hours=hours)
    return [hadm_id, 2_000_001, item, charted_at, None, value, None, error]


@pytest.fixture(scope="module")
def odd_build(tmp_path_factory):
    """One stay, no note file, and a chart row for every reason to drop one."""
    tables = mimic_tables([Patient("", 1, {"chart": {"30h": "stage 2", "40h": "Grade B", "50h": "Grade B"}})])
    del tables["NOTEEVENTS"]
    tables["CHARTEVENTS"] += [
        chart_row(1, HEART_RATE, 5),
        *(chart_row(1, SITE, 30, site) for site in ("Sacrum", "Coccyx", "Not applicable")),
        *(chart_row(1, WOUND_TYPE, 30, kind) for kind in ("Rash", "Pressure ulcer")),
        chart_row(1, UNUSED_ITEM, 5),
        chart_row(1, HEART_RATE, 5, error=1),
        chart_row(None, HEART_RATE, 5),
        chart_row(999, HEART_RATE, 5),
        chart_row(1, HEART_RATE, None),
        chart_row(1, HEART_RATE, -25),
        chart_row(1, HEART_RATE, 265),
        [None] * 8,
    ]
    tables["DIAGNOSES_ICD"].append([999, "70703"])
    scratch = tmp_path_factory.mktemp("odd")
    return build(scratch, write_tables(scratch / "data", tables))


def test_every_dropped_row_is_counted_with_its_reason(odd_build):
    assert odd_build.rows("from quality.dropped_rows order by all") == [
        ("chartevents", "after_discharge", 1),
        ("chartevents", "before_arrival", 1),
        ("chartevents", "blank_row", 1),
        ("chartevents", "flagged_as_error", 1),
        ("chartevents", "no_stay", 2),
        ("chartevents", "no_time", 1),
        ("chartevents", "unused_item", 1),
        ("diagnoses_icd", "no_stay", 1),
    ]


def test_build_info(odd_build):
    assert odd_build.rows(
        "select source, is_synthetic, is_finished, file_name, rows_read, rows_dropped, rows_kept "
        "from quality.build_info where table_name in ('chartevents', 'noteevents') order by table_name"
    ) == [
        ("mimic_iii", False, True, "CHARTEVENTS.csv", 17, 8, 9),
        ("mimic_iii", False, True, None, 0, 0, 0),
    ]
    assert odd_build.rows("select name, value_text from core.observations") == [("heart_rate", "80")]


def test_several_sites_and_types_do_not_multiply_an_event(odd_build):
    assert odd_build.rows("select stage, sites, wound_types from evidence.staging_events") == [
        ("stage 2", ["Coccyx", "Sacrum"], ["Pressure ulcer", "Rash"])
    ]


def test_an_unmapped_stage_value_is_shown_and_is_not_stage_0(odd_build):
    assert odd_build.rows("from quality.unmapped_stage_values") == [("Grade B", 2, 1, [1])]
    assert '"Grade B" (rows: 2, stays: 1)' in odd_build.output
    assert odd_build.value("select discharge_stage from evidence.discharge_stage") == 2


def test_without_notes_the_chart_still_labels_and_the_build_says_what_is_lost(odd_build):
    assert odd_build.rows(
        "select definition, reason from labels.all_labels where definition in ('cramer', 'sotoodeh') order by 1"
    ) == [("cramer", "new_injury"), ("sotoodeh", "no_evidence_source")]
    assert "NOTEEVENTS is absent: EHAPI and CANTRIP read the chart alone" in odd_build.output
    assert "Source: mimic_iii (not synthetic)" in odd_build.output
