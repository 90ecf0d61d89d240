-- Which serious injuries should we look into first? `hapi explain` shows each stay.
select
    hadm_id,
    onset_at,
    stage,
    site,
    unit_at_onset,
    unit_24h_before
from {{ ref('case_list') }}
where definition = 'ehapi' and version = 2 and stage in ('stage 3', 'stage 4', 'unstageable', 'deep tissue injury')
order by onset_at desc
