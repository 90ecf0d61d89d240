{{ config(sql_header=define_time_readers()) }}

-- A name that seeds/observation_names.csv does not list is left out, and counted as an unused item.
with {{ typed_file('observations', times=['observed_at', 'recorded_at'], numbers=['value']) }},

known_names as (
    select
        name as known_name,
        kind
    from {{ ref('observation_names') }}
)

select /*+ broadcast(known_names, units) */
    file_rows.stay_id as hadm_id,
    {{ read_local_time('observed_at') }} as observed_at,
    {{ read_recorded_at('observed_at') }} as recorded_at,
    known_names.known_name as name,
    known_names.kind,
    case when known_names.kind = 'number' then {{ read_local_number('value') }} end as value_number,
    file_rows.value as value_text,
    coalesce(units.unit_key, {{ refuse_value(
        'unit', 'is not a known unit of that observation. Correct it, or add it to seeds/unit_conversions.csv'
    ) }}) as unit_key
from file_rows
inner join known_names on {{ replace_matches('lower(file_rows.name)', '[\\s-]+', '_') }} = known_names.known_name
left join {{ ref('known_units') }} as units
    on known_names.known_name = units.name and {{ unit_key('file_rows.unit') }} = units.unit_key
