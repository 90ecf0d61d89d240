import pytest
from invented import load_patients, load_sentences

PATIENTS = load_patients()


@pytest.fixture(scope="module")
def labels(invented_build):
    rows = invented_build.rows(
        "select hadm_id, definition || '_v' || version, status, reason, onset_at, evidence from labels.all_labels"
    )
    return {row[:2]: row[2:] for row in rows}


@pytest.mark.parametrize("patient", PATIENTS, ids=lambda patient: patient.story)
def test_invented_patient(labels, patient):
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


def test_core_keeps_open_stays_and_caps_shifted_ages(invented_build):
    assert invented_build.value("select count(*) from core.stays where discharged_at is null") == 1
    assert invented_build.value("select max(age) from core.stays") == 90


def test_an_untimed_note_is_known_at_the_end_of_its_day(invented_build):
    times = invented_build.rows(
        "select distinct written_at::time::text, known_at::time::text, written_at::date = known_at::date "
        "from core.notes where not has_time"
    )
    assert times == [("00:00:00", "23:59:59", True)]
