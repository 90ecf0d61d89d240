{{ config(materialized='table_function', parameters=['times']) }}

-- The Malnutrition Universal Screening Tool (MUST) as it stood at a time. A total of 2 or more is high risk.
--
-- A charted total or part is used where there is one. The total gives way to the sum of the three charted parts if
-- one of them is later. Any other part is worked out, and `is_proxy` is then true:
-- - Body mass index: from the latest weight and height, or else as charted.
-- - Weight loss: this stay's first weight against the first of the patient's earlier stays in the last 6 months.
--   Failing that, a reported loss of more than 10 lb counts as 10 lb, and a denied one as none.
-- - Acute illness: the diet has been nothing by mouth at every charting for more than 5 days.
-- A part that is not known is null, and so is the total. The known parts can still add up to high risk.
--
-- What it cannot see: whether a loss was planned, and whether a fast is expected to go on.

with known as (
    select
        *,
        max(case when name = 'diet' and value_number <> 1 then observed_at end)
            over (partition by hadm_id, predict_at) as last_fed_at
    from {{ local_ref('known_observations') }}(times)
    where name like 'must%' or name in ('weight', 'height', 'bmi', 'weight_loss', 'diet')
),

charted as (
    select
        hadm_id,
        predict_at,
        {{ latest('must_total') }} as charted_total,
        {{ latest('must_bmi') }} as charted_bmi_score,
        {{ latest('must_weight_loss') }} as charted_weight_loss_score,
        {{ latest('must_acute_illness') }} as charted_acute_illness_score,
        max(observed_at) filter (where name = 'must_total')
        = max(observed_at) filter (where name like 'must%') as is_total_latest,
        coalesce({{ body_mass_index(latest('weight'), latest('height')) }}, {{ latest('bmi') }}) as bmi,
        {{ earliest('weight') }} as first_weight,
        {{ latest('weight_loss') }} * 4.5359237 as reported_loss,  -- 10 lb
        bool_or(name = 'diet') as has_diet,
        min(observed_at) filter (where name = 'diet' and (observed_at > last_fed_at or last_fed_at is null))
            as fasting_from,
        max(observed_at) filter (where name = 'diet') as last_diet_at
    from known
    group by hadm_id, predict_at
),

earlier_weights as (
    select
        charted.hadm_id,
        charted.predict_at,
        weights.value_number as weight,
        row_number() over (
            partition by charted.hadm_id, charted.predict_at order by weights.observed_at, weights.value_number
        ) as place
    from charted
    inner join {{ local_ref('stays') }} as stays on charted.hadm_id = stays.hadm_id
    inner join {{ local_ref('stays') }} as earlier
        on stays.subject_id = earlier.subject_id and stays.admitted_at > earlier.admitted_at
    inner join {{ local_ref('observations') }} as weights on earlier.hadm_id = weights.hadm_id
    where
        weights.name = 'weight'
        and weights.known_at < charted.predict_at
        and weights.observed_at between stays.admitted_at - interval 183 days and stays.admitted_at
),

measured as (
    select
        charted.*,
        round(100 * coalesce(
            1 - charted.first_weight / earlier.weight,
            charted.reported_loss / (charted.first_weight + charted.reported_loss),
            case when charted.reported_loss = 0 then 0 end
        ), 4) as weight_loss_percent,
        case
            when charted.has_diet then coalesce({{ hours_between('charted.fasting_from', 'charted.last_diet_at') }}, 0)
        end as fasting_hours
    from charted
    left join earlier_weights as earlier
        on charted.hadm_id = earlier.hadm_id and charted.predict_at = earlier.predict_at and earlier.place = 1
),

scored as (
    select
        *,
        case
            when charted_bmi_score is not null then charted_bmi_score
            when bmi > 20 then 0
            when bmi >= 18.5 then 1
            when bmi < 18.5 then 2
        end as bmi_score,
        case
            when charted_weight_loss_score is not null then charted_weight_loss_score
            when weight_loss_percent < 5 then 0
            when weight_loss_percent <= 10 then 1
            when weight_loss_percent > 10 then 2
        end as weight_loss_score,
        case
            when charted_acute_illness_score is not null then charted_acute_illness_score
            when fasting_hours <= 120 then 0
            when fasting_hours > 120 then 2
        end as acute_illness_score
    from measured
),

totalled as (
    select
        *,
        case
            when is_total_latest then charted_total
            else
                coalesce(
                    charted_bmi_score + charted_weight_loss_score + charted_acute_illness_score,
                    charted_total,
                    bmi_score + weight_loss_score + acute_illness_score
                )
        end as must_total
    from scored
)

select
    hadm_id,
    predict_at,
    bmi,
    weight_loss_percent,
    fasting_hours,
    bmi_score,
    weight_loss_score,
    acute_illness_score,
    must_total,
    case
        when must_total is not null then must_total >= 2
        when coalesce(bmi_score, 0) + coalesce(weight_loss_score, 0) + coalesce(acute_illness_score, 0) >= 2 then true
    end as is_high_risk,
    coalesce(charted_total, charted_bmi_score + charted_weight_loss_score + charted_acute_illness_score) is null
        as is_proxy
from totalled
