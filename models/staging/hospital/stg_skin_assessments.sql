{{ config(sql_header=define_time_readers()) }}

with {{ typed_file('skin_assessments', times=['assessed_at', 'recorded_at']) }},

listed_stages as (
    select
        charted_value,
        stage
    from {{ ref('hospital_stage_values') }}

    union all

    select
        charted_value,
        stage
    from {{ ref('stage_values') }}
),

-- A spelling that is listed under two stages stays unknown.
known_stages as (
    select
        {{ stage_key('charted_value') }} as stage_key,
        min(stage) as known_stage
    from listed_stages
    group by all
    having count(distinct stage) = 1
)

select
    file_rows.stay_id as hadm_id,
    {{ read_local_time('assessed_at') }} as assessed_at,
    {{ read_recorded_at('assessed_at') }} as recorded_at,
    file_rows.stage as charted_value,
    case
        when file_rows.stage is null then 'not a stage'
        else coalesce(known_stages.known_stage, {{ refuse_value(
            'stage', 'is not a known stage. Correct it, or add it once to seeds/hospital_stage_values.csv'
        ) }})
    end as stage,
    upper({{ replace_matches(read_text_id('wound_id'), '^0+(\\d)', '\\1') }}) as wound_id,
    nullif(trim(trailing '.' from {{ composed('site') }}), '') as site,
    file_rows.wound_type,
    coalesce({{ read_present_on_admission() }} in ('Y', 'W'), false) as is_present_on_admission
from file_rows
left join known_stages on {{ stage_key('file_rows.stage') }} = known_stages.stage_key
