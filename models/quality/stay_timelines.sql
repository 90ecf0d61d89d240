-- Everything that the definitions read about a stay, as it was recorded. It holds note text.
-- `finding` is what the record says, and `reading` is what hapi made of it.
with wound_numbers as (
    select
        hadm_id,
        unit_stay_id,
        wound_slot,
        assessed_at,
        min(wound_number) as wound_number
    from {{ ref('wound_events') }}
    group by hadm_id, unit_stay_id, wound_slot, assessed_at
),

entries as (
    select
        skin.hadm_id,
        skin.assessed_at as happened_at,
        true as has_time,
        'chart' as kind,
        numbers.wound_number,
        skin.stage,
        concat_ws(
            '; ',
            coalesce(skin.stage, skin.charted_value),
            nullif({{ joined('skin.sites', ', ') }}, ''),
            nullif({{ joined('skin.wound_types', ', ') }}, ''),
            case when skin.is_present_on_admission then 'marked present on admission' end,
            'charted under ' || cast(skin.wound_slot as string)
        ) as finding,
        case
            when skin.stage is null then 'no seed maps this value, so it is not read'
            when numbers.wound_number is null then 'not followed as a pressure injury by ehapi_v2'
        end as reading,
        null as note_text
    from {{ ref('skin_assessments') }} as skin
    left join wound_numbers as numbers
        on
            skin.hadm_id = numbers.hadm_id
            and skin.assessed_at = numbers.assessed_at
            and skin.unit_stay_id is not distinct from numbers.unit_stay_id
            and skin.wound_slot is not distinct from numbers.wound_slot
    where skin.stage is distinct from 'not a stage'

    union all

    select
        hadm_id,
        written_at as happened_at,
        has_time,
        'mention' as kind,
        null as wound_number,
        stage,
        term as finding,
        concat_ws(
            '; ',
            concat(replace(assertion, '_', ' '), coalesce(' ("' || cue || '")', '')),
            stage,
            site,
            case when is_present_on_admission then 'present on admission' end,
            case when is_admitting_diagnosis then 'in the admitting diagnosis' end
        ) as reading,
        snippet as note_text
    from {{ ref('term_mentions') }}

    union all

    select
        hadm_id,
        written_at as happened_at,
        has_time,
        'keyword' as kind,
        null as wound_number,
        null as stage,
        term as finding,
        case
            when is_followed_by_colon then 'does not count: a colon follows'
            when negation_cue is not null then concat('does not count: follows "', negation_cue, '"')
            else 'counts in the published definitions'
        end as reading,
        snippet as note_text
    from {{ ref('keyword_matches') }}
    where drop_reason is null

    union all

    select
        hadm_id,
        null as happened_at,
        false as has_time,
        'code' as kind,
        null as wound_number,
        null as stage,
        concat_ws(
            '; ', concat(code_system, ' ', code), meaning, 'present on admission: ' || present_on_admission
        ) as finding,
        null as reading,
        null as note_text
    from {{ ref('codes') }}

    union all

    select
        hadm_id,
        entered_at as happened_at,
        true as has_time,
        'unit' as kind,
        null as wound_number,
        null as stage,
        unit as finding,
        case when not is_charted then 'this unit has no chart in the source' end as reading,
        null as note_text
    from {{ ref('unit_times') }}
)

select
    entries.hadm_id,
    entries.happened_at,
    entries.has_time,
    {{ hours_between('stays.admitted_at', 'entries.happened_at') }} as hours_since_admission,
    entries.kind,
    entries.wound_number,
    entries.stage,
    entries.finding,
    entries.reading,
    entries.note_text
from entries
inner join {{ ref('stays') }} as stays on entries.hadm_id = stays.hadm_id
