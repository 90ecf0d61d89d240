"""The cases of one definition: when, what, who and where."""

from itertools import pairwise

from hapi.queries import Row, literal
from hapi.report.definitions import VIEW
from hapi.report.masking import Reader

ONSET_DAYS = (2, 4, 7, 14)
STAGES = ("stage 1", "stage 2", "stage 3", "stage 4", "deep tissue injury", "unstageable")
# EHAPI's scale.
ADMISSION_STAGES = {0: "None", 1: "1", 2: "2", 3: "3", 4: "4 or DTI"}
DISCHARGE_STAGES = {0: "None", 1: "1", 2: "2", 3: "3 or DTI", 4: "4", 5: "Un\N{SOFT HYPHEN}stage\N{SOFT HYPHEN}able"}
AGE_BAND = """case
    when age < 45 then 'under 45' when age < 65 then '45 to 64' when age < 75 then '65 to 74'
    when age < 85 then '75 to 84' else '85 or more'
end"""
SEX = "case upper(sex) when 'F' then 'female' when 'M' then 'male' else sex end"
TRAITS = {"Age": AGE_BAND, "Sex": SEX, "Ethnicity": "ethnicity", "Insurance": "insurance"}


def findings(reader: Reader, view: str) -> dict[str, list[Row]]:
    reader.keep("cases", f"from quality.case_list where {VIEW} = {literal(view)}")
    onsets = {f"within {ONSET_DAYS[0]} days": f"onset_hours <= {24 * ONSET_DAYS[0]}"}
    onsets |= {
        f"{a} to {b} days": f"onset_hours > {24 * a} and onset_hours <= {24 * b}" for a, b in pairwise(ONSET_DAYS)
    }
    onsets |= {f"after {ONSET_DAYS[-1]} days": f"onset_hours > {24 * ONSET_DAYS[-1]}", "no time": "onset_hours is null"}
    stages = {stage: f"stage = '{stage}'" for stage in STAGES} | {"not stated": "stage is null or stage = 'covered'"}
    # The chart's "Heel, Left" and a note's "heel" are one site.
    sites = """
        select coalesce(sites.value, lower(site), 'not stated') as name, count(distinct hadm_id) as stays
        from cases left join (from seeds.note_details where kind = 'site') as sites
            on contains(' ' || regexp_replace(lower(site), '[^a-z]+', ' ', 'g') || ' ', ' ' || sites.phrase || ' ')
        group by all
    """
    return {
        "onsets": _counts_where(reader, "cases", onsets),
        "stages": _counts_where(reader, "cases", stages),
        "sites": reader.groups(sites, "stays", "other sites", most=8),
    }


def stage_changes(reader: Reader) -> dict[str, list[Row]]:
    reader.keep(
        "staged",
        """
        select admission_stage as first, coalesce(discharge_stage, 0) as last
        from evidence.admission_stage join evidence.discharge_stage using (hadm_id) join core.stays using (hadm_id)
        where discharged_at is not null and hadm_id in (select hadm_id from evidence.staging_events)
        """,
    )

    def cells(first: int) -> list[Row]:
        tests = {name: f"first = {first} and last = {last}" for last, name in DISCHARGE_STAGES.items()}
        found = zip(DISCHARGE_STAGES, _counts_where(reader, "staged", tests), strict=True)
        return [cell | {"is_worse": last > first and last >= 2} for last, cell in found]

    return {name: cells(first) for first, name in ADMISSION_STAGES.items()}


def patients(reader: Reader, view: str) -> dict[str, list[Row]]:
    return {
        trait: reader.groups(
            f"""
            select coalesce(lower({column}), 'not recorded') as name, sum(label) as cases, count(*) as stays
            from labels.{view} join core.stays using (hadm_id) where label is not null
            group by name order by min(age)
            """,
            "stays",
            "smaller groups",
            most=6,
            in_order=column == AGE_BAND,
        )
        for trait, column in TRAITS.items()
    }


def _counts_where(reader: Reader, relation: str, tests: dict[str, str]) -> list[Row]:
    counts = ", ".join(f'count(*) filter ({test}) as "{name}"' for name, test in tests.items())
    return [
        {"name": name, "stays": stays} for name, stays in reader.rows(f"select {counts} from {relation}")[0].items()
    ]
