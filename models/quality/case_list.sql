-- One row for each case under each definition: when it began, what was found, and where the patient was.
-- The stage and site are the first that the chart records from the onset on or, for a case that rests on
-- notes alone, those that the note states. Of several at one time, the deepest counts.
with cases as (
    select
        labels.*,
        labels.definition = 'ehapi' and labels.version >= 2 as follows_wounds,
        definitions.minimum_stage,
        definitions.counts_dti_and_unstageable
    from {{ ref('all_labels') }} as labels
    left join {{ ref('definitions') }} as definitions
        on labels.definition = definitions.definition and labels.version = definitions.version
    where labels.status = 'case'
),

records as (
    select
        hadm_id,
        'chart' as source,
        false as is_wound_onset,
        staged_at as recorded_at,
        stage,
        {{ joined('sites', ', ') }} as site
    from {{ ref('staging_events') }}

    union all

    select
        events.hadm_id,
        'chart' as source,
        true as is_wound_onset,
        events.assessed_at as recorded_at,
        events.stage,
        wounds.site
    from {{ ref('wound_events') }} as events
    inner join {{ ref('wounds') }} as wounds
        on
            events.hadm_id = wounds.hadm_id
            and events.wound_number = wounds.wound_number
            and events.assessed_at = wounds.onset_at

    union all

    select
        hadm_id,
        'note' as source,
        false as is_wound_onset,
        written_at as recorded_at,
        stage,
        site
    from {{ ref('note_mentions') }}
    where assertion = 'affirmed'
),

findings as (
    select
        cases.hadm_id,
        cases.definition,
        cases.version,
        records.stage,
        records.site,
        row_number() over (
            partition by cases.hadm_id, cases.definition, cases.version
            order by
                records.recorded_at,
                case records.stage
                    when 'unstageable' then 1
                    when 'stage 4' then 2
                    when 'stage 3' then 3
                    when 'deep tissue injury' then 4
                    when 'stage 2' then 5
                    when 'covered' then 6
                    when 'stage 1' then 7
                end nulls last,
                records.site nulls last
        ) as place
    from cases
    inner join records on cases.hadm_id = records.hadm_id and cases.onset_at <= records.recorded_at
    where
        case
            when cases.evidence not like '%chart%' then records.source = 'note' and records.recorded_at = cases.onset_at
            when records.stage = 'stage 1' and cases.minimum_stage > 1 then false
            when records.stage not like 'stage%' and not cases.counts_dti_and_unstageable then false
            else records.source = 'chart' and records.is_wound_onset = cases.follows_wounds
        end
),

-- What was charted after discharge belongs to the last unit.
moments as (
    select
        cases.*,
        back.hours_before,
        case
            when cases.onset_at - back.hours_before * interval 1 hour > stays.discharged_at then stays.discharged_at
            else cases.onset_at - back.hours_before * interval 1 hour
        end as moment_at
    from cases
    inner join {{ ref('stays') }} as stays on cases.hadm_id = stays.hadm_id
    cross join (values (0), (24)) as back (hours_before)
),

-- At the moment of a transfer, the patient is on the unit that was entered.
places as (
    select
        moments.hadm_id,
        moments.definition,
        moments.version,
        moments.hours_before,
        times.unit,
        row_number() over (
            partition by moments.hadm_id, moments.definition, moments.version, moments.hours_before
            order by times.entered_at desc, times.left_at desc nulls first, times.unit asc
        ) as place
    from moments
    inner join {{ ref('unit_times') }} as times
        on
            moments.hadm_id = times.hadm_id
            and moments.moment_at between times.entered_at and coalesce(times.left_at, moments.moment_at)
),

units as (
    select
        hadm_id,
        definition,
        version,
        max(unit) filter (where hours_before = 0) as unit_at_onset,
        max(unit) filter (where hours_before = 24) as unit_24h_before
    from places
    where place = 1
    group by hadm_id, definition, version
)

select
    cases.subject_id,
    cases.hadm_id,
    cases.definition,
    cases.version,
    cases.reason,
    cases.evidence,
    stays.admitted_at,
    cases.onset_at,
    {{ hours_between('stays.admitted_at', 'cases.onset_at') }} as onset_hours,
    findings.stage,
    nullif(findings.site, '') as site,
    units.unit_at_onset,
    units.unit_24h_before,
    stays.age,
    stays.sex,
    coverage.is_synthetic
from cases
inner join {{ ref('stays') }} as stays on cases.hadm_id = stays.hadm_id
cross join {{ ref('source_coverage') }} as coverage
left join findings
    on
        cases.hadm_id = findings.hadm_id
        and cases.definition = findings.definition
        and cases.version = findings.version
        and findings.place = 1
left join units
    on cases.hadm_id = units.hadm_id and cases.definition = units.definition and cases.version = units.version
