"""The comparison views, on eight patients few enough to count by eye."""

import pytest
from building import build, write_tables
from invented import Patient, mimic_tables

AGREED, NEGATED, TIED, ERROR_ROW, DIED, CHILD, CLEAR, CODED = range(1, 9)
FACTS = {
    AGREED: {
        "chart": {"60h": "stage 3"},
        "notes": {"62h": "Bedsore."},
        "codes": ["707.03"],
        "procedures": ["86.22"],
    },
    NEGATED: {"notes": {"60h": "No bedsore."}},
    TIED: {"chart": {"30h": "stage 1", "30h wound 2": "stage 2"}},
    ERROR_ROW: {"chart": {"60h error": "stage 1"}},
    DIED: {"chart": {"60h": "DTI"}, "died": True},
    CHILD: {"age": 10},
    CLEAR: {},
    CODED: {"codes": ["707.03"]},
}


@pytest.fixture(scope="module")
def small_build(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("small")
    tables = mimic_tables([Patient("", hadm_id, facts) for hadm_id, facts in FACTS.items()])
    return build(scratch, write_tables(scratch / "data", tables))


def test_source_agreement(small_build):
    assert small_build.rows("select sources, stays, share from comparison.source_agreement order by 1") == [
        ("chart", 2, 0.5),
        ("chart + notes + diagnosis codes + procedure codes", 1, 0.25),
        ("diagnosis codes", 1, 0.25),
    ]


def test_definition_overlap(small_build):
    assert small_build.rows("select definitions, stays from comparison.definition_overlap order by 1") == [
        ("cantrip", 1),
        ("ehapi + cantrip + cramer + sotoodeh", 1),
        ("ehapi + cramer", 1),
    ]


def test_definition_summary(small_build):
    assert small_build.rows(
        "select definition, minimum_age, cases, controls, excluded, rate from comparison.definition_summary "
        "where is_published order by display_order"
    ) == [
        ("ehapi", 15, 2, 4, 2, 2 / 6),
        ("cantrip", 15, 2, 5, 1, 2 / 7),
        ("cramer", 18, 2, 5, 1, 2 / 7),
        ("sotoodeh", 15, 1, 5, 2, 1 / 6),
    ]


def test_attrition(small_build):
    assert small_build.rows(
        "select reason, stays, stays_remaining from comparison.attrition "
        "where definition = 'ehapi' and version = 1 order by step"
    ) == [("under_age", 1, 7), ("died", 1, 6), ("new_injury", 2, 4), ("no_evidence", 4, 0)]


def test_a_disagreement_has_both_reasons(small_build):
    [(reason_a, reason_b, explanation, hours)] = small_build.rows(
        "select reason_a, reason_b, explanation, first_staged_hours from comparison.disagreements "
        "where hadm_id = ? and definition_a = 'ehapi_v1' and definition_b = 'cantrip_v1'",
        DIED,
    )
    assert (reason_a, reason_b, hours) == ("died", "new_injury", 60)
    assert explanation.startswith("ehapi_v1 excludes the stay because the patient died in hospital. cantrip_v1")


def test_only_stays_with_different_statuses_disagree(small_build):
    stays = small_build.rows("select distinct hadm_id from comparison.disagreements order by 1")
    assert stays == [(TIED,), (DIED,), (CODED,)]


def test_the_later_definitions_are_compared_too(small_build):
    summary = "select definition, version, cases, controls, excluded from comparison.definition_summary"
    assert small_build.rows(f"{summary} where not is_published order by display_order") == [
        ("ehapi", 2, 2, 4, 2),
        ("cms826", 1, 2, 4, 2),
    ]
    assert small_build.rows(
        "select definition_b, reason_b from comparison.disagreements "
        "where hadm_id = ? and definition_a = 'cantrip_v1' and status_b = 'excluded' order by 1",
        DIED,
    ) == [("cms826_v1", "charted_on_admission"), ("ehapi_v2", "died")]


def test_departure_effects(small_build):
    assert small_build.rows(
        "select hadm_id, departure, label_view, status_if_undone from comparison.departure_effects order by all"
    ) == [
        (NEGATED, "negation", "cantrip_v1", "case"),
        (NEGATED, "negation", "ehapi_v1", "case"),
        (NEGATED, "negation", "sotoodeh_v1", "excluded"),
        (TIED, "ties", "cramer_v1", "control"),
        (TIED, "ties", "ehapi_v1", "control"),
        (ERROR_ROW, "dropped_rows", "cantrip_v1", "case"),
    ]


def test_published_figures_stand_beside_this_builds(small_build):
    assert dict(small_build.rows("select figure, this_build from comparison.published_figures")) == {
        "any_evidence": 4,
        "in_chart": 3,
        "in_procedure_codes": 1,
        "chart_only": 2,
        "notes_only": 0,
        "all_four_sources": 1,
        "ehapi_cases": 2,
        "ehapi_by_keyword": 1,
        "ehapi_by_keyword_alone": 0,
        "cantrip_cases": 2,
        "cantrip_cohort": 7,
        "case_under_any": 3,
        "case_under_all": 1,
        "control_under_all": 3,
        "ehapi_and_cantrip": 1,
        "ehapi_and_cramer": 2,
        "ehapi_and_sotoodeh": 1,
        "ehapi_only": 0,
        "cantrip_only": 1,
    }


def test_published_figures_account_for_each_departure(small_build):
    assert small_build.rows(
        "select published, stays_moved_by_negation, stays_moved_by_ties, stays_moved_by_dropped_rows, "
        "without_negation, with_dropped_rows, without_negation_with_dropped_rows, "
        "fewest_under_ties, most_under_ties "
        "from comparison.published_figures where figure = 'case_under_any'"
    ) == [(4731, 1, 1, 1, 4, 4, 5, 2, 3)]
