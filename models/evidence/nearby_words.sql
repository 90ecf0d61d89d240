-- The words around each term (see note_words), and what lies between each of them and the term.
-- A clause ends at a stop, such as "but" or a semicolon. A list item also ends at a comma, an "and" or an "or".

with terms as (
    select
        mention_key,
        sentence_key,
        place,
        words_so_far
    from {{ ref('note_words') }}
    where part = 'term'
),

-- The 64 words on each side. Joining by blocks keeps the work linear in a sentence that never ends.
nearby as (
    select
        terms.mention_key,
        words.sentence_key,
        words.place,
        words.written,
        words.phrase,
        words.part,
        words.direction,
        words.reach,
        words.stage,
        words.site,
        words.stands_alone,
        words.is_heading,
        case when words.place < terms.place then 'before' else 'after' end as side,
        abs(words.place - terms.place) as distance,
        abs(words.words_so_far - terms.words_so_far) as words_away
    from terms
    cross join (values (-64), (0), (64)) as blocks (shift)
    inner join {{ ref('note_words') }} as words
        on
            terms.sentence_key = words.sentence_key
            and floor((terms.place + blocks.shift) / 64) = floor(words.place / 64)
    where abs(words.place - terms.place) <= 64
),

-- How far off the nearest of each is, on each side; 99 if there is none.
limits as (
    select
        mention_key,
        side,
        min(case
            when part = 'stop' and coalesce(direction, side) in (side, 'either') then distance
            when part = 'heading_end' and side = 'before' then distance
            else 99
        end) as to_stop,
        min(case
            when part in ('item_stop', 'awaited') and direction in (side, 'either') then distance
            when part = 'on_admission' and direction = side then distance
            else 99
        end) as to_item_stop,
        min(case when part in ('comma', 'and', 'or') then distance else 99 end) as to_item_end,
        min(case when part = 'comma' then distance else 99 end) as to_comma,
        min(case when part in ('and', 'or') then distance else 99 end) as to_list_word,
        min(case when part = 'term' and distance > 0 then distance else 99 end) as to_term
    from nearby
    group by mention_key, side
)

select
    nearby.*,
    limits.to_comma,
    limits.to_list_word,
    nearby.distance < limits.to_stop as is_in_clause,
    nearby.distance < least(limits.to_stop, limits.to_item_end) as is_in_item,
    nearby.distance < limits.to_term as is_before_next_term,
    limits.to_item_stop < least(nearby.distance, limits.to_item_end) as is_cut_off,
    nearby.direction in (nearby.side, 'either') and nearby.words_away <= nearby.reach as is_in_reach
from nearby
inner join limits on nearby.mention_key = limits.mention_key and nearby.side = limits.side
