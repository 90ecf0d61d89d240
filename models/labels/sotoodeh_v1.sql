-- Sotoodeh, version 1: a coded pressure injury that the notes first name later than 24 h after admission.
--
-- Source: the earlier definition of Sotoodeh and colleagues, as they ran it in their comparison
-- (2023, doi 10.2196/40672).
--
-- Who is eligible: patients aged 15 or more who were not admitted for a pressure injury and have a note
-- (evidence/eligibility.sql). Patients who died are kept. A source without notes has no eligible stay.
--
-- Who is a case: the stay has a pressure injury diagnosis code, and the first keyword that counts in the
-- notes is after 24 h. A control has neither a code nor a keyword. Any other stay is excluded.
--
-- What it cannot see: the chart, so a staged wound that nobody coded or wrote about is a control. It knows
-- no stage, and an old ulcer looks new if only the discharge summary names it.
--
-- Where we depart from the paper:
--   * Its prose says a code "or" a keyword; its code and its counts mean "and", which we follow.
--   * ICD-9 707.1x, a leg ulcer of another cause, is not a pressure injury code.
--   * Negated keywords do not count; the paper says so, but its code has no negation.
--   * Notes flagged as errors, or dated more than 24 h outside the stay, are dropped.
--   * Age is completed years at this admission.

with coded_stays as (
    select distinct hadm_id from {{ ref('codes') }}
    where kind = 'diagnosis'
),

findings as (
    select
        stays.*,
        keywords.first_keyword_at,
        keywords.hadm_id is not null as has_keyword,
        coded_stays.hadm_id is not null as has_code
    from {{ ref('eligibility') }} as stays
    left join coded_stays on stays.hadm_id = coded_stays.hadm_id
    left join {{ ref('first_keywords') }} as keywords on stays.hadm_id = keywords.hadm_id
),

decided as (
    select
        subject_id,
        hadm_id,
        case
            -- Excluded
            when not source_has_notes or not source_has_diagnoses then 'no_evidence_source'
            when not is_eligible then ineligible_reason
            when age < 15 then 'under_age'
            when has_code and not has_keyword then 'code_without_keyword'
            when has_keyword and not has_code then 'keyword_without_code'
            when first_keyword_at <= admitted_at + interval 24 hours then 'keyword_on_admission'
            -- Case
            when has_code and has_keyword then 'code_and_mention'
            -- Control
            else 'no_evidence'
        end as reason,
        first_keyword_at as onset_at,
        'note, code' as evidence
    from findings
)

select
    decided.subject_id,
    decided.hadm_id,
    'sotoodeh' as definition,
    1 as version,
    reasons.status,
    reasons.label,
    decided.reason,
    case when reasons.status = 'case' then decided.onset_at end as onset_at,
    case when reasons.status = 'case' then decided.evidence end as evidence
from decided
left join {{ ref('label_reasons') }} as reasons on decided.reason = reasons.reason
