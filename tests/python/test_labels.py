import shutil

import duckdb
import pytest
from invented import fitting, load_patients, load_sentences

from hapi.defaults import DEFAULT_DEFINITION

LABELS = "select hadm_id::int, definition || '_v' || version, status, reason, onset_at, evidence from labels.all_labels"


@pytest.fixture(scope="module")
def labels(invented_build):
    return {row[:2]: row[2:] for row in invented_build.rows(LABELS)}


@pytest.fixture(scope="module")
def hospital_labels(hospital_build):
    return {row[:2]: row[2:] for row in hospital_build.rows(LABELS)}


@pytest.mark.parametrize("patient", fitting("MIMIC", load_patients()), ids=lambda patient: patient.story)
def test_invented_patient(labels, patient):
    check_verdicts(labels, patient)


@pytest.mark.parametrize("patient", fitting("hospital", load_patients()), ids=lambda patient: patient.story)
def test_invented_patient_in_a_hospitals_extract(hospital_labels, patient):
    check_verdicts(hospital_labels, patient)


def check_verdicts(labels, patient):
    assert patient.verdicts
    for view, verdict in patient.verdicts.items():
        status, reason, onset_at, evidence = labels[patient.hadm_id, view]
        expected_status, expected_reason, *details = verdict.split(", ")
        assert (view, status, reason) == (view, expected_status, expected_reason)
        for kind, detail in (words.split(" ", 1) for words in details):
            if kind == "onset":
                assert onset_at == patient.time(detail)
            else:
                assert evidence == detail.replace(" and ", ", ")


@pytest.mark.parametrize(("patient", "outcomes"), load_sentences(), ids=lambda value: getattr(value, "story", ""))
def test_v1_keyword_rule(invented_build, labels, patient, outcomes):
    found = invented_build.rows(
        "select coalesce(negation_cue, if(is_followed_by_colon, ':', 'counts')) "
        "from evidence.keyword_matches where hadm_id = ? order by mention_number",
        patient.hadm_id,
    )
    assert [outcome for (outcome,) in found] == outcomes
    assert labels[patient.hadm_id, "ehapi_v1"][0] == ("case" if "counts" in outcomes else "control")


def test_a_mention_has_its_assertion_cue_and_snippet(invented_build):
    assert invented_build.rows(
        "select term, assertion, cue from evidence.note_mentions where snippet = 'Skin without bedsores.'"
    ) == [("bedsores", "negated", "without")]


def test_a_wound_is_one_row_across_icu_stays(invented_build):
    [patient] = [each for each in load_patients() if each.story == "A wound followed through three ICU stays"]
    assert invented_build.rows(
        "select site, first_seen_at, last_seen_at, baseline_stage, worst_stage, last_stage "
        "from evidence.wounds where hadm_id = ?",
        patient.hadm_id,
    ) == [("Coccyx, Sacrum", patient.time("2h"), patient.time("160h"), "stage 3", "stage 3", "stage 3")]


@pytest.mark.parametrize(
    ("story", "stages"),
    [
        ("A new wound that has faded to redness when last seen", (None, "stage 2", "stage 1")),
        ("Unstageable on admission, and shown to be stage 4", ("stage 4", "unstageable", "stage 4")),
        ("A deep tissue injury on admission that shows as stage 2 and then deepens", ("stage 2", "stage 3", "stage 3")),
    ],
)
def test_a_wound_has_its_baseline_worst_and_last_stage(invented_build, story, stages):
    [stay] = [patient.hadm_id for patient in load_patients() if patient.story == story]
    query = "select baseline_stage, worst_stage, last_stage from evidence.wounds where hadm_id = ?"
    assert invented_build.rows(query, stay) == [stages]


def test_ehapi_changes_lists_exactly_the_stays_that_differ_and_why(invented_build, labels):
    why = dict(invented_build.rows("select hadm_id, why from comparison.ehapi_changes"))
    assert set(why) == {stay for stay, _ in labels if labels[stay, "ehapi_v1"][0] != labels[stay, "ehapi_v2"][0]}
    stays = {patient.story: patient.hadm_id for patient in load_patients()}
    assert why[stays["A new wound beside a deeper old one"]] == "v2 follows each wound by itself"
    assert why[stays["A charted wound overrules a late note"]] == "a charted wound overrules the notes"
    assert why[stays["A staged abrasion"]] == "what was staged was covered, or was another kind of wound"


def test_the_default_definition_is_a_label_view(labels):
    assert DEFAULT_DEFINITION in {view for _, view in labels}


def test_core_keeps_open_stays_and_caps_shifted_ages(invented_build):
    assert invented_build.value("select count(*) from core.stays where discharged_at is null") == 1
    assert invented_build.value("select max(age) from core.stays") == 90


def test_an_untimed_note_is_known_at_the_end_of_its_day(invented_build):
    times = invented_build.rows(
        "select distinct written_at::time::text, known_at::time::text, written_at::date = known_at::date "
        "from core.notes where not has_time"
    )
    assert times == [("00:00:00", "23:59:59", True)]


NO_CHART = "update core.source_coverage set has_chart = false;"
UNTIMED_NOTES = "update staging.stg_notes set charted_at = null;"
UNMARKED_CODES = "update staging.stg_diagnoses set present_on_admission = null;"


@pytest.mark.parametrize(
    ("loss", "left_without_evidence"),
    [
        (NO_CHART, []),
        (UNTIMED_NOTES + UNMARKED_CODES, []),
        (NO_CHART + UNTIMED_NOTES, ["ehapi_v2"]),
        (NO_CHART + UNMARKED_CODES, ["cms826_v1"]),
    ],
)
def test_a_source_that_could_never_give_a_case_gives_no_rate(hospital_build, tmp_path, loss, left_without_evidence):
    with duckdb.connect(shutil.copy(hospital_build.db, tmp_path)) as copy:
        copy.execute(loss)
        copy.execute("update evidence.eligibility set source_has_chart = (select has_chart from core.source_coverage)")
        for view in ["ehapi_v2", "cms826_v1"]:
            reasons = {reason for (reason,) in copy.sql(f"select reason from labels.{view}").fetchall()}
            if view in left_without_evidence:
                assert reasons == {"no_evidence_source"}
            else:
                assert "no_evidence_source" not in reasons
