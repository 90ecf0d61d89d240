-- Cramer, version 1: a pressure injury first charted later than 24 h after admission, at stage 2, 3 or 4.
--
-- Source: the definition of Cramer and colleagues, as Sotoodeh and colleagues ran it in their comparison
-- (2023, doi 10.2196/40672). Cramer's own study counted ICU stays, not hospital stays, and also took a
-- stage 1 that went on to stage 2.
--
-- Who is eligible: patients aged 18 or more who were not admitted for a pressure injury and have a note
-- (evidence/eligibility.sql). Patients who died are kept.
--
-- Who is a case: leaving out unstageable and covered wounds, the first staging event is after 24 h and is
-- stage 2, 3 or 4. Everyone else is a control.
--
-- What it cannot see: anything after that first event, so a wound first charted as stage 1 or as deep
-- tissue injury never counts, however deep it gets. It reads no notes and no codes.
--
-- Where we depart from the paper:
--   * Of several wounds charted at one time the highest counts; the code takes whichever row comes first.
--   * Rows flagged as errors, or dated more than 24 h outside the stay, are dropped.
--   * Age is completed years at this admission, and no note is required of a source that has none.

with stages as (
    select
        hadm_id,
        staged_at,
        case when stage = 'deep tissue injury' then 0 else stage_number end as stage_score
    from {{ ref('staging_events') }}
    where stage not in ('unstageable', 'covered')
),

earliest_first as (
    select
        *,
        row_number() over (partition by hadm_id order by staged_at asc, stage_score desc) as place
    from stages
),

staged_stays as (
    select distinct hadm_id from {{ ref('staging_events') }}
),

findings as (
    select
        stays.*,
        earliest.staged_at as first_staged_at,
        earliest.stage_score as first_stage,
        staged_stays.hadm_id is not null as was_staged
    from {{ ref('eligibility') }} as stays
    left join earliest_first as earliest on stays.hadm_id = earliest.hadm_id and earliest.place = 1
    left join staged_stays on stays.hadm_id = staged_stays.hadm_id
),

decided as (
    select
        subject_id,
        hadm_id,
        case
            -- Excluded
            when not source_has_chart then 'no_evidence_source'
            when not is_eligible then ineligible_reason
            when age < 18 then 'under_age'
            -- Case
            when first_staged_at > admitted_at + interval 24 hours and first_stage >= 2 then 'new_injury'
            -- Control
            when first_staged_at <= admitted_at + interval 24 hours then 'present_on_admission'
            when first_stage = 1 then 'stage_1_at_first'
            when was_staged then 'stage_not_counted'
            else 'no_evidence'
        end as reason,
        first_staged_at as onset_at,
        'chart' as evidence
    from findings
)

select
    decided.subject_id,
    decided.hadm_id,
    'cramer' as definition,
    1 as version,
    reasons.status,
    reasons.label,
    decided.reason,
    case when reasons.status = 'case' then decided.onset_at end as onset_at,
    case when reasons.status = 'case' then decided.evidence end as evidence
from decided
left join {{ ref('label_reasons') }} as reasons on decided.reason = reasons.reason
