select * from {{ ref('ehapi', v=1) }}
union all
select * from {{ ref('cantrip', v=1) }}
union all
select * from {{ ref('cramer', v=1) }}
union all
select * from {{ ref('sotoodeh', v=1) }}
union all
select * from {{ ref('ehapi', v=2) }}
union all
select * from {{ ref('cms826', v=1) }}
