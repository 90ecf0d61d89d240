-- CANTRIP, version 1: any pressure injury that is first recorded later than 48 h after admission.
--
-- Source: the CANTRIP risk model's definition, as Sotoodeh and colleagues ran it in their comparison
-- (2023, doi 10.2196/40672).
--
-- Who is eligible: patients aged 15 or more who were not admitted for a pressure injury and have a note
-- (evidence/eligibility.sql). Patients who died are kept.
--
-- Who is a case: the first staging event, of any stage, is after 48 h; or the first keyword that counts in
-- the notes is after 48 h. Either is enough, whatever the other shows. Everyone else is a control.
--
-- What it cannot see: an injury that begins on the second day, or worsens, or appears beside an old one.
-- It counts redness that soon fades, and an ulcer charted on admission if the notes first name it late.
--
-- Where we depart from the paper:
--   * Negated keywords do not count; the paper says so, but its code has no negation.
--   * Rows flagged as errors, or dated more than 24 h outside the stay, are dropped.
--   * Age is completed years at this admission, and no note is required of a source that has none.

with first_stages as (
    select
        hadm_id,
        min(staged_at) as first_staged_at
    from {{ ref('staging_events') }}
    group by hadm_id
),

findings as (
    select
        stays.*,
        first_stages.first_staged_at,
        keywords.first_keyword_at,
        first_stages.first_staged_at > stays.admitted_at + interval 48 hours as is_first_stage_late,
        keywords.first_keyword_at > stays.admitted_at + interval 48 hours as is_first_keyword_late
    from {{ ref('eligibility') }} as stays
    left join first_stages on stays.hadm_id = first_stages.hadm_id
    left join {{ ref('first_keywords') }} as keywords on stays.hadm_id = keywords.hadm_id
),

decided as (
    select
        subject_id,
        hadm_id,
        case
            -- Excluded
            when not source_has_chart and not source_has_notes then 'no_evidence_source'
            when not is_eligible then ineligible_reason
            when age < 15 then 'under_age'
            -- Case
            when is_first_stage_late then 'new_injury'
            when is_first_keyword_late then 'note_mention'
            -- Control
            when first_staged_at is not null or first_keyword_at is not null then 'present_on_admission'
            else 'no_evidence'
        end as reason,
        least(
            case when is_first_stage_late then first_staged_at end,
            case when is_first_keyword_late then first_keyword_at end
        ) as onset_at,
        concat_ws(
            ', ', case when is_first_stage_late then 'chart' end, case when is_first_keyword_late then 'note' end
        ) as evidence
    from findings
)

select
    decided.subject_id,
    decided.hadm_id,
    'cantrip' as definition,
    1 as version,
    reasons.status,
    reasons.label,
    decided.reason,
    case when reasons.status = 'case' then decided.onset_at end as onset_at,
    case when reasons.status = 'case' then decided.evidence end as evidence
from decided
left join {{ ref('label_reasons') }} as reasons on decided.reason = reasons.reason
