-- One row for each published keyword in a kept note. keyword_matches has the rule.
select
    hadm_id,
    note_id,
    mention_number,
    written_at,
    has_time,
    known_at,
    category,
    term,
    case when negation_cue is not null or is_followed_by_colon then 'negated' else 'affirmed' end as assertion,
    coalesce(negation_cue, case when is_followed_by_colon then ':' end) as cue,
    snippet
from {{ ref('keyword_matches') }}
where drop_reason is null
