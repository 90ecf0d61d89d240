"""The scores at each cut-off, the labels and outcome of the risk studies, and that no feature sees the future."""

import numpy as np
import pytest
from charting import Chart, at

BRADEN = ["sensory", "moisture", "activity", "mobility", "nutrition", "friction"]
PART_A = {
    **dict.fromkeys(["wound_treatment", "blood_pressure", "urine_measurement", "respiratory_care"], 1),
    **dict.fromkeys(["iv_lines", "ecg_monitor", "syringe_pump", "transfusion"], 1),
    "specialised_treatment": 2,
}
PART_B = {
    **dict.fromkeys(["turning_over", "staying_seated", "transfer", "eating", "dressing"], 2),
    **dict.fromkeys(["sitting_up", "oral_care"], 1),
}
NO_NEEDS = {f"needs_{item}": 0 for item in PART_A | PART_B}
ON_ADMISSION = "assessment = 'admission'"
FUNCTIONS = ["observation_series", "patient_at", "braden_at", "must_at", "nursing_needs_at", "recent_notes"]


@pytest.fixture(scope="module")
def hospital(synthetic_hospital_build, tmp_path_factory):
    return Chart(synthetic_hospital_build, tmp_path_factory.mktemp("hospital_chart"))


@pytest.fixture(scope="module")
def mimic(sample_build, tmp_path_factory):
    return Chart(sample_build, tmp_path_factory.mktemp("mimic_chart"))


def braden(*scores):
    return {f"braden_{part}": score for part, score in zip(BRADEN, scores, strict=False)}


def check(chart, function, columns, cases, where="true"):
    assert chart.charted(function, columns, [given for given, _ in cases], where) == [wanted for _, wanted in cases]


def test_braden_at_each_cut_off(hospital):
    cases = [
        (braden(1, 1, 1, 1, 1, 1), (6, True)),
        (braden(2, 2, 2, 2, 2, 2), (12, True)),
        (braden(3, 2, 2, 2, 2, 2), (13, False)),
        (braden(4, 4, 4, 4, 4, 3), (23, False)),
        (braden(4, 4, 4, 4, 4, 4), (None, None)),
        (braden(0, 2, 2, 2, 2, 2), (None, None)),
        (braden(2, 2, 2, 2, 2), (None, None)),
        (braden("very limited", "Moist", "BEDFAST", 2, 2, "Problem"), (10, True)),
        *(({"braden_total": total}, wanted) for total, wanted in [(12, (12, True)), (13, (13, False))]),
        *(({"braden_total": total}, (None, None)) for total in (5, 24, 12.5)),
    ]
    check(hospital, "braden_at", "braden_total, is_high_risk", cases)


def test_the_later_of_a_braden_total_and_its_parts_counts(hospital):
    parts_later = hospital.observe(hospital.observe(hospital.stay(), 1, braden_total=20), 2, **braden(*[2] * 6))
    total_later = hospital.observe(hospital.observe(hospital.stay(), 3, braden_total=20), 2, **braden(*[2] * 6))
    assert hospital.features("braden_at", "braden_total", [parts_later, total_later]) == [(12,), (20,)]
    view = "select predict_at, braden_total from features.braden where hadm_id = ? order by 1"
    assert hospital.rows(view, parts_later) == [(at(1 + 1 / 3600), 20), (at(2 + 1 / 3600), 12)]


def test_carevues_words_give_the_total_that_it_charts(mimic):
    agreement = mimic.rows(
        "select count(*), avg((braden_total = sensory + moisture + activity + mobility + nutrition + friction)::int) "
        "from features.braden where hadm_id in (select hadm_id from staging.stg_chartevents where item_id = 87)"
    )
    assert agreement[0][0] > 300
    assert agreement[0][1] > 0.97


def test_must_body_mass_at_each_cut_off(hospital):
    scores = {73.9: 2, 74: 1, 80: 1, 80.1: 0}
    cases = [({"weight": weight, "height": 200}, (score,)) for weight, score in scores.items()]
    cases += [({"bmi": 18.49}, (2,)), ({"weight": 70}, (None,)), ({"weight": 70, "height": 66}, (None,))]
    check(hospital, "must_at", "bmi_score", cases)


def test_must_weight_loss_at_each_cut_off(hospital):
    cases = {(95.1, 120): 0, (95, 120): 1, (90, 120): 1, (89.9, 120): 2, (110, 120): 0, (80, 183): 2, (80, 184): None}
    stays = []
    for weight, days_ago in cases:
        earlier = hospital.observe(hospital.stay(-24 * days_ago, 48 - 24 * days_ago), -24 * days_ago, weight=100)
        stays.append(hospital.observe(hospital.stay(subject_id=earlier), weight=weight))
    assert hospital.features("must_at", "weight_loss_score", stays) == [(score,) for score in cases.values()]
    reported = [({"weight_loss": 0}, (0,)), ({"weight_loss": 1}, (None,)), ({"weight_loss": 1, "weight": 60}, (1,))]
    check(hospital, "must_at", "weight_loss_score", reported)


def test_must_acute_illness_needs_more_than_five_days_without_food(hospital):
    cases = [
        ({1: "NPO", 121: "NPO"}, 0),
        ({1: "NPO", 122: "NPO"}, 2),
        ({1: "NPO", 60: "Tube Feeding", 122: "NPO"}, 0),
        ({1: "NPO", 122: "NPO", 130: "House"}, 0),
        ({}, None),
    ]
    stays = [hospital.observe(hospital.stay(), weight=70) for _ in cases]
    for stay, (diets, _) in zip(stays, cases, strict=True):
        for hours, diet in diets.items():
            hospital.observe(stay, hours, diet=diet)
    assert hospital.features("must_at", "acute_illness_score", stays, 200) == [(score,) for _, score in cases]


def test_must_prefers_what_is_charted_and_keeps_unknown_apart_from_zero(hospital):
    cases = [
        ({"must_total": 1, "bmi": 16}, (1, False, False)),
        ({"must_total": 2}, (2, True, False)),
        ({"must_bmi": 2, "must_weight_loss": 2, "must_acute_illness": 2}, (6, True, False)),
        ({"bmi": 25, "weight_loss": 0, "diet": "House"}, (0, False, True)),
        ({"bmi": 25, "diet": "House"}, (None, None, True)),
        ({"bmi": 17}, (None, True, True)),
        ({"must_total": 7}, (None, None, None)),
    ]
    check(hospital, "must_at", "must_total, is_high_risk, is_proxy", cases)


def test_the_later_of_a_must_total_and_its_parts_counts(hospital):
    parts = {"must_bmi": 2, "must_weight_loss": 1, "must_acute_illness": 0}
    stays = [hospital.observe(hospital.observe(hospital.stay(), hours, must_total=0), 2, **parts) for hours in (1, 3)]
    stays.append(hospital.observe(hospital.observe(hospital.stay(), 1, must_total=2), 2, must_bmi=0))
    assert hospital.features("must_at", "must_total, is_high_risk", stays) == [(3, True), (0, False), (2, True)]


def test_each_nursing_needs_item_at_its_highest_and_beyond(hospital):
    cases = [(NO_NEEDS, (0, 0, 0)), ({f"needs_{item}": top for item, top in (PART_A | PART_B).items()}, (10, 12, 22))]
    for item, top in (PART_A | PART_B).items():
        is_a = item in PART_A
        cases.append((NO_NEEDS | {f"needs_{item}": top}, (top, 0, top) if is_a else (0, top, top)))
        cases.append((NO_NEEDS | {f"needs_{item}": top + 1}, (None, 0, None) if is_a else (0, None, None)))
    cases.append((NO_NEEDS | {"needs_specialised_treatment": 1}, (None, 0, None)))
    cases.append((NO_NEEDS | {"needs_specialised_treatment": "yes", "needs_oral_care": "No"}, (2, 0, 2)))
    check(hospital, "nursing_needs_at", "total_a, total_b, total_ab", cases, ON_ADMISSION)


def test_the_admission_score_is_the_first_and_a_hospital_gets_no_proxy(hospital):
    stay = hospital.observe(hospital.observe(hospital.stay(), **NO_NEEDS), 5, needs_eating=2)
    assert hospital.features("nursing_needs_at", "total_b", [stay], where=ON_ADMISSION) == [(0,)]
    assert hospital.rows("select total_b from features.nursing_needs where hadm_id = ? order by 1", stay) == [
        (0,),
        (2,),
    ]
    stand_ins = {"braden_mobility": 1, "braden_activity": 1, "diet": "TPN"}
    check(hospital, "nursing_needs_at", "total_b, is_proxy", [(stand_ins, (None, False))], ON_ADMISSION)


def test_the_nursing_needs_proxy_on_mimic(mimic):
    cases = [
        ({"item_84": "Comp. Immobile", "item_82": "Bedfast", "item_154": "TPN"}, (2, 1, 2, 2, 7)),
        ({"item_224057": 3, "item_224056": 2, "item_224001": "NPO"}, (1, 0, 1, 0, 2)),
        ({"item_704": "Turns by self", "item_31": "Ambulate", "item_54": "Independent"}, (0, 0, 0, None, None)),
    ]
    only_proxies = f"{ON_ADMISSION} and is_proxy and coalesce(total_a, staying_seated, oral_care, dressing) is null"
    check(mimic, "nursing_needs_at", "turning_over, sitting_up, transfer, eating, total_b", cases, only_proxies)


def test_the_series_holds_what_was_known_at_each_point(hospital):
    stay = hospital.stay()
    for hours, stored, albumin in [(1, 1, 4), (110, 130, 3), (120, 121, 2), (138, 138, 1), (149, 150, 0.5)]:
        hospital.observe(stay, hours, stored, albumin=albumin)
    hospital.observe(hospital.observe(stay, 2, height=200), 130, weight=80)
    points = "hours_0, hours_12, hours_24, hours_36, hours_120"
    assert hospital.features("observation_series", points, [stay], 150, "name = 'albumin'") == [(1, 2, 2, 4, 4)]
    assert hospital.features("observation_series", points, [stay], 150, "name = 'bmi'") == [(20, 20, None, None, None)]


def test_a_late_slip_in_height_leaves_the_earlier_body_mass(hospital):
    stay = hospital.observe(hospital.observe(hospital.stay(), 1, weight=80, height=200), 20, height=70)
    assert hospital.features("observation_series", "hours_0, hours_12", [stay], where="name = 'bmi'") == [(None, 20)]


def test_impossible_values_are_dropped_after_conversion_and_counted(mimic):
    cases = [({"item_678": 98.6}, (37,)), ({"item_678": 37}, (None,)), ({"item_676": 98.6}, (None,))]
    check(mimic, "observation_series", "hours_0", cases, "name = 'temperature'")
    assert mimic.rows("select sum(row_count) > 0 from quality.dropped_rows where drop_reason = 'impossible_value'")[0][
        0
    ]


def test_every_observation_that_is_read_is_kept_or_counted(synthetic_hospital_build):
    kept = synthetic_hospital_build.value("select rows_kept from quality.build_info where table_name = 'observations'")
    assert kept == synthetic_hospital_build.value("select count(*) from core.observations")


def test_a_drug_counts_by_its_route_and_only_while_it_runs(mimic):
    orders = [("norepinephrine", "IV DRIP"), ("epinephrine", "SC"), ("prednisolone", "BOTH EYES"), ("prednisone", "PO")]
    stays = [mimic.stay() for _ in orders]
    for stay, (drug, route) in zip(stays, orders, strict=True):
        mimic.add(
            "staging.stg_prescriptions", hadm_id=stay, started_at=at(10), ended_at=at(58), first_word=drug, route=route
        )
    assert mimic.features("patient_at", "vasopressor, steroid", stays, 60) == [(1, 0), (0, 0), (0, 0), (0, 1)]
    assert [mimic.features("patient_at", "vasopressor", stays[:1], hours) for hours in (10, 83)] == [[(0,)], [(0,)]]


def test_only_surgery_that_is_known_to_have_ended_counts(mimic):
    sent, received = 225470, 225469
    trips = [
        {2: sent, 5.5: received},
        {2: sent},
        {5: received},
        {20: sent, 25: received},
        {1: sent, 8: sent, 9: received},
    ]
    stays = [mimic.stay() for _ in trips]
    for stay, events in zip(stays, trips, strict=True):
        for hours, item in events.items():
            mimic.add("staging.stg_procedureevents", hadm_id=stay, item_id=item, started_at=at(hours))
    assert mimic.features("patient_at", "surgery_hours", stays) == [(3.5,), (0,), (0,), (0,), (1,)]


def test_the_malnutrition_label_from_the_dietitian(hospital):
    cases = [
        ({"discharged": 48, "malnutrition": "moderate", "age": 18}, (1, "moderate")),
        ({"discharged": 48, "malnutrition": "none"}, (0, "none")),
        ({"discharged": 47.9, "malnutrition": "severe"}, (None, "short_stay")),
        ({"discharged": 99, "malnutrition": "severe", "age": 17}, (None, "under_age")),
        ({"discharged": 99}, (None, "not_assessed")),
        ({"malnutrition": "severe"}, (None, "not_discharged")),
    ]
    label = "select label, reason from labels.malnutrition_v1 where hadm_id = ? and not is_proxy"
    assert [hospital.rows(label, hospital.stay(**facts)) for facts, _ in cases] == [[wanted] for _, wanted in cases]


def test_the_malnutrition_label_from_codes(mimic):
    cases = {"262": 1, "2630": 1, "2631": 0, "2639": None, "2639 E43": 1, "E440": 1, "E46": None, "486": 0}
    found = []
    for codes in cases:
        stay = mimic.stay(discharged=99)
        for code in codes.split():
            system = "ICD-10-CM" if code.startswith("E") else "ICD-9-CM"
            mimic.add("staging.stg_diagnoses_icd", hadm_id=stay, code_system=system, code=code)
        found += mimic.rows("select label from labels.malnutrition_v1 where hadm_id = ? and is_proxy", stay)
    assert found == [(label,) for label in cases.values()]


def days_of(chart, onset, discharged=500, icu=()):
    stay = chart.stay(discharged=discharged)
    chart.add("evidence.wounds", hadm_id=stay, first_harm_at=at(onset))
    for entered, left in icu:
        chart.add("staging.stg_unit_stays", hadm_id=stay, entered_at=at(entered), left_at=at(left))
    return dict(chart.rows("select predict_at, label from features.early_warning_days where hadm_id = ?", stay))


def test_the_early_warning_looks_72_hours_ahead_and_stops_at_onset(hospital):
    assert days_of(hospital, 120) == {at(24): 0, at(48): 1, at(72): 1, at(96): 1}
    assert days_of(hospital, 120.1) == {at(24): 0, at(48): 0, at(72): 1, at(96): 1, at(120): 1}
    assert days_of(hospital, None, discharged=72) == {at(24): 0, at(48): 0}
    assert days_of(hospital, 120, discharged=None) == {}


def test_on_mimic_leaving_the_icu_ends_follow_up(mimic):
    assert days_of(mimic, 110, icu=[(10, 60), (100, 200)]) == {at(34): 0, at(58): 0, at(106): 1}


def test_patients_who_later_die_or_heal_stay_in(synthetic_hospital_build):
    cases = "from features.early_warning_days as days join {} using (hadm_id) where days.label = 1 and {} limit 1"
    assert synthetic_hospital_build.rows(cases.format("core.stays", "died_in_hospital"))
    assert synthetic_hospital_build.rows(cases.format("labels.ehapi_v2 as v2", "v2.label = 0"))


# Each table that a feature can reach: when a row became known, when it happened, and how to spoil it.
SHARED_TABLES = {
    "staging.stg_notes": ("stored_at", "charted_at", "note_text = 'spoilt'"),
    "evidence.staging_events": ("known_at", "staged_at", "stage = 'stage 4', stage_number = 4"),
}
SPOILT_VALUE = "value_number = value_number + 1, value_text = 'NPO'"
HOSPITAL_TABLES = {"staging.stg_observations": ("recorded_at", "observed_at", SPOILT_VALUE)}
MIMIC_TABLES = {
    "staging.stg_chartevents": ("stored_at", "charted_at", SPOILT_VALUE),
    "staging.stg_labevents": ("stored_at", "charted_at", SPOILT_VALUE),
    "staging.stg_procedureevents": ("stored_at", "started_at", "item_id = 225469"),
}


@pytest.mark.parametrize(("source", "seed"), [("hospital", 0), ("mimic", 1), ("mimic", 2)])
def test_nothing_that_became_known_later_changes_a_feature(source, seed, request):
    chart, random = request.getfixturevalue(source), np.random.default_rng(seed)
    stays = chart.rows(
        "select max_by(hadm_id, admitted_at), max(admitted_at), max(discharged_at) from core.stays "
        "where hadm_id::int < 900000 group by subject_id order by 1 limit 200"
    )
    times = [{"hadm_id": stay, "predict_at": start + (end - start) * random.random()} for stay, start, end in stays]
    chart.rows("begin")
    chart.rows("create or replace temp table times as select unnest(?, recursive := true)", times)
    # On the hour, as many rows are, so that some become known at the very time.
    chart.rows("update times set predict_at = date_trunc('hour', predict_at) + interval 1 hour")
    chart.rows("create temp table cuts as select stays.hadm_id, predict_at from times join core.stays as own "
               "using (hadm_id) join core.stays as stays on own.subject_id = stays.subject_id")  # fmt: skip

    def features():
        return {name: chart.rows(f"from features.{name}('times') order by all") for name in FUNCTIONS}

    def change(table, assignments, condition):
        chart.rows(
            f"update {table} as own set {assignments} from cuts where own.hadm_id = cuts.hadm_id and {condition}"
        )

    before, tables = features(), SHARED_TABLES | (HOSPITAL_TABLES if chart.is_hospital else MIMIC_TABLES)
    for table, (stored, happened, spoil) in tables.items():
        # A copy of every row, the earlier ones too, that is stored at the prediction time or after it.
        late = f"predict_at + to_hours((hash({happened}, {seed}) % 3)::int) as {stored}"
        chart.rows(f"insert into {table} select own.* replace ({late}) from {table} as own join cuts using (hadm_id)")
        change(table, spoil, f"greatest({stored}, {happened}) >= predict_at")
    if not chart.is_hospital:
        change("staging.stg_prescriptions", "ended_at = ended_at + interval 9 days", "ended_at >= predict_at")
        change("staging.stg_prescriptions", "first_word = 'propofol', route = 'IV'", "started_at >= predict_at")
    still_in = "discharged_at = null, record_ends_at = null, died_in_hospital = true, malnutrition = 'severe'"
    change("core.stays", still_in, "own.hadm_id in (select hadm_id from times)")
    chart.rows("delete from staging.stg_diagnoses" + ("" if chart.is_hospital else "_icd"))
    after = features()

    chart.rows("update times set predict_at = predict_at + interval 1 second")
    a_second_later = features()
    chart.rows("rollback")
    for name in FUNCTIONS:
        assert after[name] == before[name], name
        # The spoilt rows do reach the function, once they are known.
        assert [row[2:] for row in a_second_later[name]] != [row[2:] for row in before[name]], name
