select
    stays.hadm_id,
    definitions.definition,
    definitions.version
from {{ ref('stays') }} as stays
cross join {{ ref('definitions') }} as definitions
left join {{ ref('all_labels') }} as labels
    on
        stays.hadm_id = labels.hadm_id
        and definitions.definition = labels.definition
        and definitions.version = labels.version
group by stays.hadm_id, definitions.definition, definitions.version
having count(*) <> 1 or count(labels.status) <> 1
