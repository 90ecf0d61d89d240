-- When each stay's notes first hold a published keyword that counts. keyword_matches has the rule.
select
    hadm_id,
    min(written_at) as first_keyword_at
from {{ ref('keyword_matches') }}
where drop_reason is null and negation_cue is null and not is_followed_by_colon
group by hadm_id
