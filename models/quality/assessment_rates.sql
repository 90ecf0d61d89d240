-- The share of stays with a skin assessment, and with a Braden score, within 24 h, by the first charted unit.
-- The 24 h run from admission or, where only the ICU is charted, from a later first ICU arrival
-- (evidence/baseline_windows.sql). Every stay counts, whatever its label and however short it was.
-- A Braden score is a total or all six subscales. A share is null if the source has no such entry at all.
with observed as (
    select
        hadm_id,
        name,
        min(observed_at) as first_at
    from {{ ref('observations') }}
    where (name like 'braden%' or name = 'skin_integrity') and (value_number is not null or value_text is not null)
    group by hadm_id, name

    union all

    select
        hadm_id,
        case when stage = 'not a stage' then 'skin_no_wound' else 'skin_wound' end as name,
        min(assessed_at) as first_at
    from {{ ref('skin_assessments') }}
    where lower(coalesce(charted_value, '')) <> 'not assessed'
    group by hadm_id, stage
),

assessed as (
    select
        observed.hadm_id,
        bool_or(observed.name like 'skin%') as has_skin,
        bool_or(observed.name = 'braden_total') or count(*) filter (where observed.name like 'braden%') >= 6
            as has_braden
    from observed
    inner join {{ ref('baseline_windows') }} as windows on observed.hadm_id = windows.hadm_id
    where observed.first_at <= windows.window_ends_at
    group by observed.hadm_id
),

-- A unit that was left by the time of admission, such as the ED, is first only if there is no other.
first_units as (
    select
        times.hadm_id,
        times.unit,
        row_number() over (
            partition by times.hadm_id
            order by coalesce(times.left_at <= stays.admitted_at, false), times.entered_at, times.unit
        ) as place
    from {{ ref('unit_times') }} as times
    inner join {{ ref('stays') }} as stays on times.hadm_id = stays.hadm_id
    where times.is_charted
),

recorded as (
    select
        bool_or(name like 'skin%') as has_skin,
        bool_or(name like 'braden%') as has_braden
    from observed
),

-- A chart of wounds has a few rows that find none. A chart of inspections has one for most stays without a wound.
unwounded as (
    select count(observed.hadm_id) > 0 as is_inspected
    from first_units
    left join observed on first_units.hadm_id = observed.hadm_id and observed.name like 'skin%'
    where first_units.place = 1
    group by first_units.hadm_id
    having count(*) filter (where observed.name = 'skin_wound') = 0
),

intact_skin as (
    select 2 * count(*) filter (where is_inspected) > count(*) as is_recorded from unwounded
),

counts as (
    select
        first_units.unit,
        count(*) as stays,
        count(*) filter (where assessed.has_skin) as skin,
        count(*) filter (where assessed.has_braden) as braden
    from first_units
    left join assessed on first_units.hadm_id = assessed.hadm_id
    where first_units.place = 1
    group by first_units.unit
)

select
    counts.unit,
    counts.stays,
    case when recorded.has_skin then counts.skin end as stays_with_skin_assessment,
    case when recorded.has_skin then counts.skin / counts.stays end as skin_assessment_share,
    case when recorded.has_braden then counts.braden end as stays_with_braden,
    case when recorded.has_braden then counts.braden / counts.stays end as braden_share,
    intact_skin.is_recorded as is_intact_skin_recorded,
    coverage.is_synthetic
from counts
cross join recorded
cross join intact_skin
cross join {{ ref('source_coverage') }} as coverage
