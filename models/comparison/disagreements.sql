-- One row for each stay and each pair of definitions that give it different statuses, with both reasons.
with verdicts as (
    select
        labels.subject_id,
        labels.hadm_id,
        definitions.display_order,
        concat(labels.definition, '_v', labels.version) as label_view,
        labels.status,
        labels.reason,
        concat(
            labels.definition, '_v', labels.version,
            case labels.status
                when 'excluded' then ' excludes the stay'
                else concat(', reading ', definitions.reads, ', calls it a ', labels.status)
            end,
            ' because ', reasons.meaning, '.'
        ) as sentence
    from {{ ref('all_labels') }} as labels
    inner join {{ ref('definitions') }} as definitions
        on labels.definition = definitions.definition and labels.version = definitions.version
    inner join {{ ref('label_reasons') }} as reasons on labels.reason = reasons.reason
),

first_stages as (
    select
        hadm_id,
        min(hours_since_admission) as first_staged_hours
    from {{ ref('staging_events') }}
    group by hadm_id
)

select
    a.subject_id,
    a.hadm_id,
    a.label_view as definition_a,
    a.status as status_a,
    a.reason as reason_a,
    b.label_view as definition_b,
    b.status as status_b,
    b.reason as reason_b,
    concat(a.sentence, ' ', b.sentence) as explanation,
    first_stages.first_staged_hours,
    {{ hours_between('stays.admitted_at', 'keywords.first_keyword_at') }} as first_keyword_hours,
    admission.admission_stage,
    discharge.discharge_stage
from verdicts as a
inner join verdicts as b on a.hadm_id = b.hadm_id and a.display_order < b.display_order and a.status <> b.status
inner join {{ ref('stays') }} as stays on a.hadm_id = stays.hadm_id
inner join {{ ref('admission_stage') }} as admission on a.hadm_id = admission.hadm_id
inner join {{ ref('discharge_stage') }} as discharge on a.hadm_id = discharge.hadm_id
left join first_stages on a.hadm_id = first_stages.hadm_id
left join {{ ref('first_keywords') }} as keywords on a.hadm_id = keywords.hadm_id
