-- Malnutrition, version 1: the label of MUST-Plus (Timsina and colleagues, 2021). It is no pressure injury label,
-- and is not in all_labels.
--
-- Who is eligible: adults whom a dietitian assessed, and who stayed at least 48 h.
-- Who is a case: the diagnosis is moderate or severe.
--
-- MIMIC has no dietitian's diagnosis. There the discharge codes stand in, and `is_proxy` is true. A stay without
-- such a code is a control, and one whose code gives no severity is excluded.
-- What the proxy cannot see: who was assessed, and malnutrition that nobody coded.

with coded as (
    select
        diagnoses.hadm_id,
        case
            when bool_or(codes.severity = 'severe') then 'severe'
            when bool_or(codes.severity = 'moderate') then 'moderate'
            when bool_or(codes.severity = 'mild') then 'mild'
            else 'severity_unknown'
        end as severity
    from {{ ref('diagnoses') }} as diagnoses
    inner join {{ ref('malnutrition_codes') }} as codes
        on diagnoses.code_system = codes.code_system and diagnoses.code = codes.code
    group by diagnoses.hadm_id
),

decided as (
    select
        stays.subject_id,
        stays.hadm_id,
        coverage.uses_proxies as is_proxy,
        case
            when stays.discharged_at is null then 'not_discharged'
            when stays.admitted_at is null or stays.discharged_at <= stays.admitted_at then 'invalid_stay_times'
            when stays.age is null then 'age_unknown'
            when stays.age < 18 then 'under_age'
            when not coverage.uses_proxies and stays.malnutrition is null then 'not_assessed'
            when stays.discharged_at < stays.admitted_at + interval 48 hours then 'short_stay'
            when not coverage.uses_proxies then stays.malnutrition
            else coalesce(coded.severity, 'none')
        end as reason
    from {{ ref('stays') }} as stays
    cross join {{ ref('source_coverage') }} as coverage
    left join coded on stays.hadm_id = coded.hadm_id
),

labelled as (
    select
        *,
        case when reason in ('moderate', 'severe') then 1 when reason in ('none', 'mild') then 0 end as label
    from decided
)

select
    subject_id,
    hadm_id,
    'malnutrition' as definition,
    1 as version,
    case label when 1 then 'case' when 0 then 'control' else 'excluded' end as status,
    label,
    reason,
    is_proxy
from labelled
