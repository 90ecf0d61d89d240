-- One row for each mention of a pressure injury in a kept note. term_mentions has the rules.
select
    hadm_id,
    note_id,
    mention_number,
    written_at,
    has_time,
    known_at,
    category,
    term,
    assertion,
    cue,
    stage,
    site,
    is_present_on_admission,
    snippet
from {{ ref('term_mentions') }}
where not is_admitting_diagnosis
