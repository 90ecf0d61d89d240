"""The open MIMIC-IV demo. Its cases are model-labelled, by reading each one's timeline against the rules."""

import os
from pathlib import Path

import pytest
from building import build
from demo_features import assert_features_match_the_raw_rows, assert_the_studies_have_too_few_cases

DEMO = os.environ.get("HAPI_TEST_MIMIC_IV_DEMO")

pytestmark = pytest.mark.skipif(not DEMO, reason="set HAPI_TEST_MIMIC_IV_DEMO to run it")


@pytest.fixture(scope="module")
def demo_iv_build(tmp_path_factory):
    return build(tmp_path_factory.mktemp("demo_iv"), Path(DEMO).resolve(), HAPI_SOURCE="mimic_iv")


@pytest.mark.parametrize(
    ("view", "cases"),
    [
        ("ehapi_v1", {20214994, 20321825, 22429197, 27525946, 27984218, 27996267}),
        ("cantrip_v1", {20214994, 22429197, 22987108, 23559586, 28661809, 28662225}),
        ("cramer_v1", {22429197, 22987108, 23559586, 27984218, 27996267}),
    ],
)
def test_cases(demo_iv_build, view, cases):
    assert {stay for (stay,) in demo_iv_build.rows(f"select hadm_id from labels.{view} where label = 1")} == cases


def test_the_stays_are_the_admissions_with_an_icu_stay(demo_iv_build):
    assert demo_iv_build.rows("select reason, count(*) from labels.sotoodeh_v1 group by 1") == [
        ("no_evidence_source", 128)
    ]
    assert demo_iv_build.value("select row_count from quality.dropped_rows where drop_reason = 'no_icu_stay'") == 147


def test_both_sets_of_items_are_read_and_every_value_is_mapped(demo_iv_build):
    systems = demo_iv_build.rows(
        "select distinct split_part(wound_slot, ' ', 1) from evidence.staging_events order by 1"
    )
    assert systems == [("MIMIC-IV",), ("MetaVision",)]
    assert demo_iv_build.rows("from quality.unmapped_stage_values") == []


def test_the_risk_features_match_the_raw_rows(demo_iv_build):
    assert_features_match_the_raw_rows(demo_iv_build, Path(DEMO))


def test_each_risk_study_says_that_it_has_too_few_cases(demo_iv_build, capsys):
    assert_the_studies_have_too_few_cases(demo_iv_build, capsys)
