{{ config(materialized='table') }}

-- Every mention of a pressure injury in a note or an admitting diagnosis, read in its sentence (nearby_words).
--
-- A cue decides a mention if it points that way, is within its reach, and nothing stops it on the way. It runs
-- along a list ("no rash, tears or bedsore"), but not into an item that describes a wound ("no fever, stage 2
-- decub on coccyx") unless an "or" ties that item in. Negated wins over other person, that over hypothetical,
-- and that over historical. With no cue, a mention is affirmed.

with nearby as (
    select * from {{ ref('nearby_words') }}
),

candidates as (
    select * from nearby
    where phrase is not null
),

-- A stage, a site or "present on admission" belongs to one term: that of its own list item, or else the nearest.
details as (
    select
        *,
        row_number() over (
            partition by sentence_key, place order by is_in_item desc, is_in_clause desc, distance asc, side asc
        ) as claim,
        -- Of two that are equally near, the one before the term counts.
        distance + case when side = 'after' then 0.5 else 0 end as farness
    from candidates
    where
        is_before_next_term
        and (is_in_clause or (side = 'after' and words_away = 0))
        and case
            when part = 'on_admission'
                then is_in_reach and (side = 'after' or words_away = 0 or least(distance, to_list_word) < to_comma)
            when stage is null and site is null then false
            when side = 'after' then words_away <= 8
            else words_away <= 3 and (is_in_item or (site is not null and words_away = 0))
        end
),

stated as (
    select
        mention_key,
        -- "Stage 1, now stage 2" states more than stage 1.
        min_by(stage, farness + case when stage = 'stage 1' or part = 'term' then 99 else 0 end)
        filter (where stage is not null) as stage,
        min_by(site, farness + case when is_in_item then 0 else 99 end) filter (where site is not null) as site,
        bool_or(part = 'on_admission') as says_on_admission,
        bool_or(part = 'detail' and (is_in_item or (stage is not null and words_away = 0))) as has_detail
    from details
    where claim = 1
    group by mention_key
),

contexts as (
    select
        mention_key,
        bool_or(part = 'describes' and is_in_item and is_in_reach) as has_describing_word,
        bool_or(
            part = 'or' and is_in_clause
            and (words_away = 0 or (side = 'before' and words_away <= 2 and distance < to_comma))
        ) as is_tied_to_list,
        bool_or(part = 'item_stop' and direction = 'after' and side = 'after' and distance = 1) as names_something_else,
        bool_or(part = 'awaited' and is_in_item and is_in_reach) as is_end_awaited,
        bool_or(part in ('skin', 'detail') and words_away <= 8) as has_skin_context,
        min(case when part in ('skin', 'detail') and is_in_clause then distance else 99 end) as to_skin_word,
        min(case when part = 'position' and is_in_clause and is_in_reach then distance else 99 end) as to_position
    from candidates
    group by mention_key
),

mentions as (
    select
        terms.*,
        contexts.names_something_else,
        contexts.is_end_awaited,
        stated.stage as stated_stage,
        stated.site as stated_site,
        coalesce(stated.says_on_admission, false) as says_on_admission,
        (coalesce(stated.has_detail, false) or contexts.has_describing_word) and not contexts.is_tied_to_list
            as is_described
    from {{ ref('note_words') }} as terms
    inner join contexts on terms.mention_key = contexts.mention_key
    left join stated on terms.mention_key = stated.mention_key
    where
        case terms.term_kind
            when 'term_in_skin_context' then contexts.has_skin_context
            when 'term_unless_position' then contexts.to_position = 99 or contexts.to_skin_word < contexts.to_position
            else true
        end
),

cues as (
    select
        cues.mention_key,
        cues.phrase as cue,
        case when cues.part = 'not_on_admission' then 'negated' else cues.part end as assertion,
        row_number() over (
            partition by cues.mention_key
            order by
                cues.part in ('negated', 'not_on_admission') desc,
                cues.part = 'other_person' desc,
                cues.part = 'hypothetical' desc,
                cues.distance asc,
                cues.side desc
        ) as place
    from candidates as cues
    inner join mentions on cues.mention_key = mentions.mention_key
    where
        cues.part in ('negated', 'hypothetical', 'historical', 'other_person', 'not_on_admission')
        and cues.is_in_clause
        and not cues.is_cut_off
        and case
            -- "Until the decub has healed" says that it has not.
            when cues.side = 'after' and cues.part in ('negated', 'historical') and mentions.is_end_awaited then false
            -- The answer on a form. "Present on admission: no" denies a wound only if none is described.
            when cues.part = 'not_on_admission' then cues.is_in_reach and not mentions.is_described
            when cues.side = 'after' and cues.stands_alone and cues.words_away = 0 and cues.is_in_item then true
            when not cues.is_in_reach then false
            when cues.side = 'before' and cues.stands_alone then false
            -- "No decub drainage" denies the drainage.
            when cues.part = 'negated' and mentions.names_something_else then false
            when cues.side = 'before' and cues.is_heading then true
            when cues.side = 'after' and cues.words_away = 0 and cues.stands_alone then true
            when cues.reach <= 4 and cues.distance > cues.to_comma then false
            when mentions.is_described then cues.is_in_item and cues.words_away <= 3
            -- A cue reaches back over a comma only along a list that an "and" or an "or" closes.
            when cues.side = 'after' then cues.distance < cues.to_comma or cues.distance > cues.to_list_word
            else true
        end
),

snippets as (
    select
        mention_key,
        {{ joined_in_order('written', "''", 'place') }} as snippet
    from nearby
    where distance <= 20
    group by mention_key
),

asserted as (
    select
        mentions.*,
        cues.cue,
        cues.assertion,
        -- A heading on a form that nobody filled in.
        mentions.is_empty_heading and not mentions.is_described and mentions.stated_site is null
        and mentions.stated_stage is null as is_unanswered
    from mentions
    left join cues on mentions.mention_key = cues.mention_key and cues.place = 1
)

select
    asserted.hadm_id,
    asserted.note_id,
    row_number() over (partition by asserted.note_key order by asserted.mention_key) as mention_number,
    asserted.written_at,
    asserted.has_time,
    asserted.known_at,
    asserted.category,
    lower({{ on_one_line('asserted.written') }}) as term,
    coalesce(asserted.assertion, case when asserted.is_unanswered then 'negated' else 'affirmed' end) as assertion,
    coalesce(asserted.cue, case when asserted.is_unanswered then ':' end) as cue,
    asserted.stated_stage as stage,
    asserted.stated_site as site,
    asserted.says_on_admission and coalesce(asserted.assertion <> 'negated', true) as is_present_on_admission,
    {{ on_one_line('snippets.snippet') }} as snippet,
    asserted.is_admitting_diagnosis
from asserted
inner join snippets on asserted.mention_key = snippets.mention_key
