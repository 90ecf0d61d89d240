"""The open MIMIC-III demo, against labels that a separate program computed from the same rules."""

import csv
import os
from pathlib import Path

import pytest
from building import build
from demo_features import assert_features_match_the_raw_rows, assert_the_studies_have_too_few_cases
from invented import VIEWS

DEMO = os.environ.get("HAPI_TEST_MIMIC_III_DEMO")
EXPECTED = os.environ.get("HAPI_TEST_EXPECTED_LABELS")

pytestmark = pytest.mark.skipif(
    not (DEMO and EXPECTED), reason="set HAPI_TEST_MIMIC_III_DEMO and HAPI_TEST_EXPECTED_LABELS to run it"
)


@pytest.fixture(scope="module")
def demo_build(tmp_path_factory):
    return build(tmp_path_factory.mktemp("demo"), Path(DEMO).resolve())


@pytest.mark.parametrize("view", VIEWS)
def test_every_stay_has_the_expected_status(demo_build, view):
    with Path(EXPECTED).open(newline="") as file:
        expected = {int(row["hadm_id"]): row[view] for row in csv.DictReader(file)}
    assert dict(demo_build.rows(f"select hadm_id, status from labels.{view}")) == expected


def test_every_stage_value_is_mapped(demo_build):
    assert demo_build.rows("from quality.unmapped_stage_values") == []


def test_two_ehapi_cases_hang_on_a_tie(demo_build):
    moved = "select stays_moved_by_ties from comparison.published_figures where figure = 'ehapi_cases'"
    assert demo_build.value(moved) == 2


def test_ehapi_v2_drops_three_old_ulcers_and_finds_two_new_wounds(demo_build):
    moved = "select list(hadm_id order by hadm_id) from comparison.ehapi_changes where v2_status = ?"
    assert demo_build.value(moved, "control") == [146893, 151798, 180546]
    assert demo_build.value(moved, "case") == [101361, 172082]


def test_the_risk_features_match_the_raw_rows(demo_build):
    assert_features_match_the_raw_rows(demo_build, Path(DEMO))


def test_each_risk_study_says_that_it_has_too_few_cases(demo_build, capsys):
    assert_the_studies_have_too_few_cases(demo_build, capsys)
