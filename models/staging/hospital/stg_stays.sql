{{ config(sql_header=define_time_readers()) }}

with {{ typed_file('stays', times=[
    'admitted_at', 'discharged_at', 'ed_arrived_at', 'ed_departed_at', 'birth_date',
], numbers=['planned_surgery_hours']) }},

stays as (
    select
        *,
        {{ read_local_time('admitted_at') }} as admission,
        cast({{ read_local_time('birth_date', keeps_offset=true) }} as date) as birth
    from file_rows
),

-- A year of two digits gives no century, so the birth is put in the hundred years before admission.
dated as (
    select
        *,
        year(admission) - year(birth)
        - cast(month(admission) * 100 + day(admission) < month(birth) * 100 + day(birth) as int) as apparent_age,
        cast(birth + interval 100 years * cast(floor(apparent_age / 100) as int) as date) as latest_birth
    from stays
)

select
    {{ read_text_id('hadm_id') }} as hadm_id,
    {{ read_text_id('subject_id') }} as subject_id,
    admission as admitted_at,
    {{ read_local_time('discharged_at') }} as discharged_at,
    {{ read_local_time('ed_arrived_at') }} as ed_arrived_at,
    {{ read_local_time('ed_departed_at') }} as ed_departed_at,
    case
        when birth is null or not ({{ has_short_year('birth_date') }}) then birth
        when admission is null or latest_birth + interval 15 years <= admission then latest_birth
        else {{ refuse_value('birth_date', 'could be of a child or a centenarian. Write the year with four digits') }}
    end as born_at,
    case
        when lower(sex) in ('f', 'female', 'woman') then 'F'
        when lower(sex) in ('m', 'male', 'man') then 'M'
        else upper(sex)
    end as sex,
    {{ read_flag('died') }} as died_in_hospital,
    admitting_diagnosis,
    ethnicity,
    insurance,
    case
        when planned_surgery_hours is not null
            then coalesce(
                    {{ read_local_number('planned_surgery_hours') }},
                    {{ refuse_value('planned_surgery_hours', 'is not a number. Write it as 2.5') }}
                )
    end as planned_surgery_hours,
    case
        when malnutrition is null or lower(malnutrition) in ('none', 'moderate', 'severe') then lower(malnutrition)
        else {{ refuse_value('malnutrition', 'is not known. Write none, moderate or severe, or leave it empty') }}
    end as malnutrition,
    diagnostic_category
from dated
