from datetime import date

import pytest
from invented import load_patients
from nursing import altered
from scipy import stats

STAYS = {patient.story: patient.hadm_id for patient in load_patients()}
NEW_BESIDE_OLD = STAYS["A new wound beside a deeper old one"]  # its onset is at 120 h of 240
EHAPI_V2 = "definition = 'ehapi' and version = 2"


def with_units(hospital_build, folder, *times):
    rows = ", ".join(f"('{unit}', {entered}, {'null' if left is None else left})" for unit, entered, left in times)
    return altered(
        hospital_build,
        folder,
        f"""
        delete from staging.stg_unit_stays;
        insert into staging.stg_unit_stays by name
        select hadm_id, unit, admitted_at + to_hours(entered) as entered_at, admitted_at + to_hours(gone) as left_at
        from core.stays, (values {rows}) as times(unit, entered, gone) where hadm_id = '{NEW_BESIDE_OLD}'
        """,
    )


@pytest.mark.parametrize(
    ("times", "units", "days"),
    [
        ([("A", 0, 120), ("B", 120, 240)], ("B", "A"), {"A": 5, "B": 5}),
        ([("A", 0, None), ("B", 108, None)], ("B", "A"), {"A": 4.5, "B": 5.5}),
        ([("ICU", -24, 144), ("icu", 96, 300), ("ICU", 96, 120)], ("ICU", "ICU"), {"ICU": 10}),
        ([("A", 0, 240), ("Theatre", 90, 102)], ("A", "Theatre"), {"A": 10, "Theatre": 0.5}),
        ([("A", 0, 108)], (None, "A"), {"A": 4.5, None: None}),
    ],
    ids=["a transfer at onset", "no ends", "listed twice", "a visit elsewhere", "a gap"],
)
def test_a_case_is_placed_on_a_unit_and_days_count_once(hospital_build, tmp_path, times, units, days):
    build = with_units(hospital_build, tmp_path, *times)
    case = f"from quality.case_list where hadm_id = '{NEW_BESIDE_OLD}' and {EHAPI_V2}"
    assert build.rows(f"select unit_at_onset, unit_24h_before {case}") == [units]
    rates = build.rows(
        f"select unit, charted_days, cases from quality.unit_rates where {EHAPI_V2} "
        "and unit is distinct from 'Unit not recorded'"
    )
    assert {unit: found for unit, found, _ in rates} == days
    assert [unit for unit, _, cases in rates if cases] == [units[0]]


def test_the_case_list_gives_the_wound_that_made_the_case(invented_build):
    found = f"select onset_hours, stage from quality.case_list where hadm_id = ? and {EHAPI_V2}"
    assert invented_build.rows(found, NEW_BESIDE_OLD) == [(120, "stage 2")]
    assert invented_build.rows(found, STAYS["An old wound that deepens beside a deeper one"]) == [(90, "stage 3")]
    stages = invented_build.rows("select distinct stage from quality.case_list where definition = 'cramer'")
    assert set(stages) <= {("stage 2",), ("stage 3",), ("stage 4",)}


@pytest.mark.parametrize("source", ["sample_build", "hospital_build"])
def test_every_case_is_listed_and_counted_once(request, source):
    build = request.getfixturevalue(source)
    totals = "select definition, version, {} from {} group by all order by all"
    cases = build.rows(totals.format("sum(label)", "labels.all_labels"))
    assert build.rows(totals.format("count(*)", "quality.case_list")) == cases
    assert build.rows(totals.format("sum(cases)", "quality.unit_rates")) == cases
    assert build.rows(totals.format("sum(cases)", "quality.monthly_rates")) == cases * (source == "hospital_build")


def test_mimic_knows_the_wards_and_gives_them_no_rate(sample_build):
    assert sample_build.value("select count(*) from quality.case_list where unit_24h_before = 'Ward'") > 0
    assert sample_build.rows("select distinct per_100_stays from quality.unit_rates where unit = 'Ward'") == [(None,)]


@pytest.mark.parametrize(("cases", "stays"), [(0, 7), (1, 1), (3, 40), (40, 40), (2900, 50_000), (9990, 10_000)])
def test_the_intervals_are_exact(sample_build, tmp_path, cases, stays):
    build = altered(
        sample_build,
        tmp_path,
        f"""
        create or replace view labels.all_labels as
        select range as hadm_id, 'x' as definition, 1 as version, 'control' as status from range({stays});
        create or replace view quality.unit_times as
        select range as hadm_id, 'A' as unit, true as is_charted, 4.0::double as days from range({stays});
        create or replace view quality.case_list as
        select 'x' as definition, 1 as version, 'A' as unit_at_onset from range({cases})
        """,
    )
    share = stats.binomtest(cases, stays).proportion_ci()
    count = [stats.gamma.ppf(0.025, cases) if cases else 0, cases, stats.gamma.ppf(0.975, cases + 1)]
    [found] = build.rows(
        "select per_100_stays_low, per_100_stays, per_100_stays_high, "
        "per_1000_days_low, per_1000_days, per_1000_days_high from quality.unit_rates"
    )
    expected = [100 * share.low, 100 * cases / stays, 100 * share.high, *(250 * each / stays for each in count)]
    assert found == pytest.approx(expected, rel=1e-6)


def test_a_stay_gives_each_month_its_own_days(hospital_build, tmp_path):
    build = altered(
        hospital_build,
        tmp_path,
        f"""
        delete from core.stays where hadm_id <> '{NEW_BESIDE_OLD}';
        update core.stays set discharged_at = '2150-07-03 12:00'
        """,
    )
    found = build.rows(f"select month, cases, patient_days, upper_limit from quality.monthly_rates where {EHAPI_V2}")
    june, july = 15 + 14 / 24, 2.5
    centre = 1 / (june + july)
    assert sorted(found) == [
        (date(2150, month, 1), cases, pytest.approx(days), pytest.approx(1000 * (centre + 3 * (centre / days) ** 0.5)))
        for month, cases, days in [(6, 1, june), (7, 0, july)]
    ]


@pytest.mark.parametrize(
    ("names", "minutes", "share"),
    [
        ("total", 1440, 1),
        ("total", 1441, 0),
        ("sensory moisture activity mobility nutrition friction", 60, 1),
        ("sensory moisture activity mobility nutrition nutrition", 60, 0),
    ],
)
def test_a_braden_score_must_be_whole_and_in_time(hospital_build, tmp_path, names, minutes, share):
    build = altered(
        with_units(hospital_build, tmp_path, ("A", 0, 240)),
        tmp_path,
        f"""
        create or replace view core.observations as
        select hadm_id, admitted_at + to_minutes({minutes}) as observed_at,
            'braden_' || unnest({names.split()}) as name, 3 as value_number, null as value_text
        from core.stays
        """,
    )
    shares = "select stays, skin_assessment_share, braden_share from quality.assessment_rates where unit = 'A'"
    assert build.rows(shares) == [(1, 1, share)]


def test_the_assessment_on_admission_belongs_to_the_admitting_unit(hospital_build, tmp_path):
    build = with_units(hospital_build, tmp_path, ("ED", -6, 0), ("A", 0, 48), ("B", 48, 240))
    assert build.rows("select unit, stays from quality.assessment_rates where unit <> 'Unit not recorded'") == [
        ("A", 1)
    ]


@pytest.mark.parametrize(("stays", "is_recorded"), [(1, False), (1000, True)])
def test_a_stray_row_does_not_show_that_intact_skin_is_recorded(hospital_build, tmp_path, stays, is_recorded):
    build = altered(
        hospital_build,
        tmp_path,
        f"""
        create or replace view core.skin_assessments as
        select hadm_id, admitted_at as assessed_at, 'not a stage' as stage, 'intact' as charted_value
        from core.stays limit {stays}
        """,
    )
    assert build.rows("select distinct is_intact_skin_recorded from quality.assessment_rates") == [(is_recorded,)]


def test_a_source_without_braden_scores_has_no_share(hospital_build):
    assert hospital_build.rows("select distinct braden_share from quality.assessment_rates") == [(None,)]
