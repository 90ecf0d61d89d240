-- CMS826, version 1: a new stage 2, 3 or 4, unstageable or deep tissue injury, as US hospitals report it.
--
-- Source: the narrative of the CMS measure Hospital Harm - Pressure Injury (CMS826, v3). This is an
-- approximation for comparison, and is not for submission to CMS.
--
-- The clock starts on arrival in the ED, if that visit ended no more than 1 h before admission; otherwise at
-- admission. A stage 2, 3, 4 or unstageable injury is early within 24 h, and a deep tissue injury within 72 h.
--
-- Who is eligible: patients aged 18 or more with no such injury charted early, and no code for one that is
-- marked present on admission (Y or W). Patients who died are kept.
--
-- Who is a case: such an injury is charted later, or has a code marked N or U. Everyone else is a control.
--
-- What it cannot see: stage 1, worsening, notes, and a new wound in a patient who arrived with another. MIMIC
-- does not mark codes, and charts only the ICU, so there an old ulcer looks new after a day on a ward.
-- A wound under its dressing counts as unstageable, and the wound's type is not looked at.

with clocks as (
    select
        hadm_id,
        case
            when ed_departed_at >= admitted_at - interval 1 hour then least(ed_arrived_at, admitted_at)
            else admitted_at
        end as started_at
    from {{ ref('stays') }}
),

exams as (
    select
        events.hadm_id,
        events.staged_at,
        case
            when events.stage = 'stage 1' then null
            when events.stage = 'deep tissue injury' then events.staged_at > clocks.started_at + interval 72 hours
            else events.staged_at > clocks.started_at + interval 24 hours
        end as is_late
    from {{ ref('staging_events') }} as events
    inner join clocks on events.hadm_id = clocks.hadm_id
),

charted as (
    select
        hadm_id,
        bool_or(not is_late) as is_charted_early,
        min(staged_at) filter (where is_late) as first_late_at
    from exams
    group by hadm_id
),

coded as (
    select
        codes.hadm_id,
        bool_or(codes.present_on_admission in ('Y', 'W')) as is_coded_on_admission,
        bool_or(codes.present_on_admission in ('N', 'U')) as is_coded_as_acquired
    from {{ ref('codes') }} as codes
    inner join {{ ref('code_stages') }} as stages
        on codes.code_system = stages.code_system and codes.code like stages.code_pattern
    where stages.stage <> 'stage 1'
    group by codes.hadm_id
),

-- A code without its mark can never make a case.
marks as (
    select count(present_on_admission) > 0 as source_marks_codes from {{ ref('diagnoses') }}
),

decided as (
    select
        stays.subject_id,
        stays.hadm_id,
        case
            -- Excluded
            when not stays.source_has_chart and not marks.source_marks_codes then 'no_evidence_source'
            when stays.ineligible_reason in ('not_discharged', 'invalid_stay_times', 'age_unknown')
                then stays.ineligible_reason
            when stays.age < 18 then 'under_age'
            when charted.is_charted_early then 'charted_on_admission'
            when coded.is_coded_on_admission then 'coded_on_admission'
            -- Case
            when charted.first_late_at is not null then 'new_injury'
            when coded.is_coded_as_acquired then 'coded_as_acquired'
            -- Control
            when charted.hadm_id is not null then 'only_stage_1'
            else 'no_evidence'
        end as reason,
        charted.first_late_at as onset_at,
        concat_ws(
            ', ',
            case when charted.first_late_at is not null then 'chart' end,
            case when coded.is_coded_as_acquired then 'code' end
        ) as evidence
    from {{ ref('eligibility') }} as stays
    cross join marks
    left join charted on stays.hadm_id = charted.hadm_id
    left join coded on stays.hadm_id = coded.hadm_id
)

select
    decided.subject_id,
    decided.hadm_id,
    'cms826' as definition,
    1 as version,
    reasons.status,
    reasons.label,
    decided.reason,
    case when reasons.status = 'case' then decided.onset_at end as onset_at,
    case when reasons.status = 'case' then decided.evidence end as evidence
from decided
left join {{ ref('label_reasons') }} as reasons on decided.reason = reasons.reason
