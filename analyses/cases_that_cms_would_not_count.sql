-- Why does the CMS measure not count some of our cases?
select
    cms.status,
    reasons.meaning,
    count(*) as stays
from {{ ref('ehapi', v=2) }} as ehapi
inner join {{ ref('cms826', v=1) }} as cms on ehapi.hadm_id = cms.hadm_id
inner join {{ ref('label_reasons') }} as reasons on cms.reason = reasons.reason
where ehapi.status = 'case' and cms.status <> 'case'
group by cms.status, reasons.meaning
order by stays desc
