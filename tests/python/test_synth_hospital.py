"""The default hospital: its files hang together, follow the truth, and have MIMIC-III's faults."""

import re
from pathlib import Path

import duckdb
import pytest

import hapi.synth
from hapi.synth.hospital import synthesise
from hapi.synth.patients.cohort import simulate_cohorts
from hapi.synth.settings import PREVALENCES, VOLUMES, Settings
from hapi.synth.truth import true_stays

VIEWS = """
    create table stages as from chartevents
    where itemid in (551, 552, 553, 224631, 227618, 227619) or itemid between 224965 and 224971;
    create table mentions as select hadm_id, lower(text) as text from noteevents
    where regexp_matches(lower(text), 'decub|pressure (ulcer|sore|injury)|bed ?sore');
    create view sources as select
        truth.*,
        hadm_id in (select hadm_id from stages where value not in ('Not applicable', 'Other/Remarks')) is true
            as is_charted,
        hadm_id in (select hadm_id from mentions) is true as is_noted,
        hadm_id in (select hadm_id from diagnoses_icd where icd9_code like '7070%') as is_coded,
    from truth;
"""


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    """Answers a query with its first value. The patients are the default ones, charted sparsely for speed."""
    folder = tmp_path_factory.mktemp("hospital")
    synthesise(folder, Settings(volume=VOLUMES["small"]))
    files = {path.name.split(".")[0]: path for path in folder.glob("*.gz")}
    files |= {"truth": folder / "truth/stays.csv", "wounds": folder / "truth/wounds.csv"}
    text_columns = {"CHARTEVENTS": "VALUE", "LABEVENTS": "VALUE", "DIAGNOSES_ICD": "ICD9_CODE"}
    with duckdb.connect() as database:
        for table, path in files.items():
            types = f", types={{'{text_columns[table]}': 'text'}}" if table in text_columns else ""
            options = f"""header=true, quote='"', escape='"', parallel=false{types}"""
            database.execute(f"create table {table} as from read_csv(?, {options})", [str(path)])
        database.execute(VIEWS)
        yield lambda query: database.sql(query).fetchall()[0][0]


NEVER = {
    "a repeated stay": "admissions group by hadm_id having count(*) > 1",
    "a repeated patient": "patients group by subject_id having count(*) > 1",
    "a repeated ICU stay": "icustays group by icustay_id having count(*) > 1",
    "a repeated row id": "chartevents group by row_id having count(*) > 1",
    "a stay without a patient": "admissions anti join patients using (subject_id)",
    "a stay without its truth": "admissions anti join truth using (subject_id, hadm_id)",
    "a chart row in another's ICU stay": """chartevents
        anti join icustays using (subject_id, hadm_id, icustay_id) where hadm_id is not null""",
    "overlapping stays": """admissions a join admissions b using (subject_id)
        where a.hadm_id < b.hadm_id and b.admittime <= a.dischtime""",
    "a stay after death": "admissions join patients using (subject_id) where admittime::date > dod",
    "an ICU stay outside its admission": """icustays join admissions using (hadm_id)
        where not (admittime <= intime and intime < outtime and outtime <= dischtime)""",
    "a gap between transfers": """transfers
        qualify outtime is distinct from lead(intime) over (partition by hadm_id order by row_id)""",
    "charting on a ward": """chartevents join icustays using (icustay_id) where charttime not between intime
        and outtime and charttime - interval 365 days not between intime and outtime""",
    "an item of the other system": """chartevents join icustays using (icustay_id)
        where (itemid > 220000) <> (dbsource = 'metavision')""",
    "an error flag in CareVue": "chartevents where (itemid < 220000) <> (error is null)",
    "a number on a CareVue Braden subscale": "chartevents where itemid in (82, 88) and valuenum is not null",
    "a timed discharge summary": "noteevents where category = 'Discharge summary' and charttime is not null",
    "a visible age over 89": """admissions join patients using (subject_id)
        where year(admittime) - year(dob) between 91 and 298""",
    "an onset outside the stay": """truth join admissions using (hadm_id)
        where onset_at <= admittime or onset_at > dischtime""",
    "truth files that disagree": """truth where has_hospital_acquired_injury <> (hadm_id in (select hadm_id
        from wounds where kind = 'pressure' and (not is_present_on_admission or worsened_at is not null)))""",
    "a note that foretells an injury": """noteevents join truth using (hadm_id) where charttime < onset_at
        and not has_injury_on_admission and regexp_matches(lower(text), 'stage [1-4i]|unstageable')""",
}

SOMETIMES = {
    "newborns": "admissions where admission_type = 'NEWBORN'",
    "children": "truth where age between 1 and 17.9",
    "shifted birth dates": "patients where year(dob) < 1950",
    "deaths": "admissions where deathtime is not null",
    "readmissions": "admissions group by subject_id having count(*) > 1",
    "second ICU stays": "icustays group by hadm_id having count(*) > 1",
    "late arrivals": "icustays join admissions using (hadm_id) where intime > admittime + interval 2 days",
    "stays with no note": "admissions anti join noteevents using (hadm_id)",
    "a third wound slot": "stages where itemid in (553, 224966)",
    "two sites at once": "chartevents where itemid = 224032 group by hadm_id, charttime having count(*) > 1",
    "covered wounds": "stages where value like 'Unable to assess%'",
    "stages flagged as errors": "stages where error = 1",
    "stages with no stay": "stages where hadm_id is null",
    "stages long after discharge": "stages join admissions using (hadm_id) where charttime > dischtime",
    "labs with no stay": "labevents where hadm_id is null",
    "late entries": "chartevents where storetime > charttime + interval 3 hours",
    "leg ulcer codes": "diagnoses_icd where icd9_code like '7071%'",
    "debridement codes": "procedures_icd where icd9_code::text = '8622'",
    "an ulcer as admitting diagnosis": "admissions where diagnosis like '%DECUB%'",
    "categories that end in a space": "noteevents where category like '% '",
    "quotes and line breaks in notes": """noteevents where text like '%"%,%' || chr(10) || '%'""",
    "negated mentions": "mentions where text like '%no pressure ulcer%'",
    "preventive mentions": "mentions where text like '%risk for%ulcer%'",
    "template mentions": "mentions where text like '%pressure ulcer: n%'",
    "family mentions": "mentions where text like '%the family is anxious%'",
    "decubitus films": "mentions where text like '%lateral decubitus%'",
    "paralytics": "prescriptions where drug like 'Cisatracurium%'",
    "trips to the operating room": "procedureevents_mv where itemid = 225470",
    "injuries that only the chart has": "sources where is_charted and not is_noted and not is_coded",
    "injuries that the chart misses": "sources where has_new_injury and is_noted and not is_charted",
    "undocumented injuries": "sources where has_new_injury and not (is_charted or is_noted or is_coded)",
}


def test_impossible_records_never_occur(ask):
    assert [name for name, rows in NEVER.items() if ask(f"select count(*) from (select 1 from {rows})")] == []


def test_every_awkward_record_occurs(ask):
    counts = {name: ask(f"select count(*) from (select 1 from {rows})") for name, rows in SOMETIMES.items()}
    assert [name for name, count in counts.items() if not count] == []


def test_the_default_cohort_has_enough_cases(ask):
    assert 300 < ask("select count(*) from truth where has_hospital_acquired_injury") < 700
    everywhere = "has_hospital_acquired_injury and is_charted and is_noted and is_coded"
    assert ask(f"select count(*) from sources where {everywhere}") > 100
    assert ask("select avg((malnutrition <> 'none')::int) from truth") == pytest.approx(0.133, abs=0.02)


@pytest.mark.parametrize("source", ["is_charted", "is_noted", "is_coded"])
def test_each_source_follows_the_truth_imperfectly(ask, source):
    assert 0.5 < ask(f"select avg({source}::int) from sources where worst_stage is not null") < 0.95
    assert 0 < ask(f"select avg({source}::int) from sources where worst_stage is null") < 0.15


def test_braden_scores_and_words_show_the_risk_before_any_injury(ask):
    def before_injury(table, value):
        return ask(f"""
            select {{
                'injured': avg({value}) filter (has_new_injury),
                'spared': avg({value}) filter (worst_stage is null)
            }}
            from {table} join truth using (hadm_id)
            where charttime < coalesce(onset_at, 'infinity') and age >= 18
        """)

    braden = before_injury("(from chartevents where itemid = 87)", "valuenum")
    assert 0.5 < braden["spared"] - braden["injured"] < 4
    word = before_injury("(from noteevents where category like 'Nursing%')", "(text ilike '%bedbound%')::int")
    assert 1.1 < word["injured"] / word["spared"] < 3


def test_notes_have_a_large_and_skewed_vocabulary(ask):
    counts = ask("""
        select list(uses order by uses desc) from (
            select count(*) as uses
            from (select unnest(regexp_extract_all(lower(text), '[a-z]+')) as word from noteevents
                  where subject_id < 1000)
            group by word
        )
    """)
    assert len(counts) > 2500
    assert counts[9] > 3 * counts[99] > 9 * counts[999]


def test_realistic_prevalence_is_a_few_in_a_hundred():
    cohorts = simulate_cohorts(Settings(stays=3000, prevalence=PREVALENCES["realistic"]))
    injured = sum(true_stays(cohort)["has_hospital_acquired_injury"].sum() for cohort in cohorts)
    assert 0.03 < injured / 3000 < 0.07


def test_patients_are_simulated_without_knowing_how_they_are_documented():
    for path in (Path(hapi.synth.__file__).parent / "patients").glob("*.py"):
        imported = set(re.findall(r"^(?:from|import) (hapi\S*)", path.read_text(encoding="utf-8"), re.M))
        assert all(re.match(r"hapi\.synth\.(patients|draws|settings)", name) for name in imported), path
