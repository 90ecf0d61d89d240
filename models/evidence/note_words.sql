{{ config(materialized='table') }}

-- The sentences that hold a term, word by word, from the notes and the admitting diagnoses. A phrase from the
-- seeds is one word, and the longest wins: "no change in" is not "no". Marks and line breaks have rows too.
--
-- A sentence ends at a full stop, but not one inside a number or a listed phrase ("neg. for"), nor one just
-- before a stage or "present on admission", which may still belong to the term.

{% set phrases = ref('note_phrases') %}
{% set term = any_phrase(phrases, 'term_kind is not null') %}
{% set sentence = '(?:' ~ any_phrase(phrases, "phrase_key like '%.%' or phrase_key like '%!%'") ~ '|\\d\\.\\d|\\.\\s*'
    ~ any_phrase(phrases, "stage is not null or (cue_kind = 'on_admission' and direction <> 'before')") ~ '|[^.!])+[.!]?' %}
{% set word = '(?:\\d+\\.\\d+|' ~ any_phrase(phrases, 'true') ~ '|[\\pL\\pN]+|[\\r\\n]\\s*|\\S)[\\t\\pZ]*' %}

with texts as (
    select
        hadm_id,
        note_id,
        written_at,
        has_time,
        known_at,
        category,
        false as is_admitting_diagnosis,
        note_text
    from {{ ref('picked_note_rows') }}
    where drop_reason is null
    union all
    select
        hadm_id,
        null as note_id,
        admitted_at as written_at,
        true as has_time,
        admitted_at as known_at,
        null as category,
        true as is_admitting_diagnosis,
        admitting_diagnosis as note_text
    from {{ ref('stays') }}
),

texts_with_term as (
    select
        *,
        {{ row_key('hadm_id', 'written_at, note_id') }} as note_key,
        {{ all_matches('note_text', sentence) }} as sentences
    from texts
    where {{ matches('note_text', term) }}
),

sentences as (
    select
        note_key,
        {{ numbered_items('sentences', 'sentence_number', 'sentence') }}
    from texts_with_term
),

sentences_with_term as (
    select
        note_key,
        {{ row_key('note_key', 'sentence_number') }} as sentence_key,
        {{ all_matches('sentence', word) }} as words
    from sentences
    where {{ matches('sentence', term) }}
),

words as (
    select
        note_key,
        sentence_key,
        {{ numbered_items('words', 'place', 'written') }}
    from sentences_with_term
),

keyed as (
    select
        *,
        {{ phrase_key('written') }} as phrase_key,
        lead({{ phrase_key('written') }}) over in_sentence as next_key,
        lead({{ phrase_key('written') }}, 2) over in_sentence as second_next_key
    from words
    window in_sentence as (partition by sentence_key order by place)
),

-- An adverb does not break up a cue: "not currently present" is "not present", and its last word means nothing alone.
rejoined as (
    select
        keyed.note_key,
        keyed.sentence_key,
        keyed.place,
        keyed.written,
        case
            when lag(cues.phrase_key, 2) over (partition by keyed.sentence_key order by keyed.place) is null
                then coalesce(cues.phrase_key, keyed.phrase_key)
        end as phrase_key
    from keyed
    left join {{ phrases }} as adverbs on keyed.next_key = adverbs.phrase_key and adverbs.cue_kind = 'adverb'
    left join {{ phrases }} as cues
        on case when adverbs.phrase is not null then keyed.phrase_key || keyed.second_next_key end = cues.phrase_key
),

looked_up as (
    select
        words.*,
        phrases.phrase,
        phrases.term_kind,
        case when phrases.phrase <> '?' or words.written = '?' then phrases.direction end as direction,
        phrases.reach,
        phrases.stage,
        phrases.site,
        case
            when {{ matches('words.written', '^[:=?][\\t\\pZ]*$') }} then 'colon'
            when phrases.term_kind is not null then 'term'
            when phrases.cue_kind is not null then phrases.cue_kind
            when phrases.phrase is not null then 'detail'
            when {{ matches('words.written', '^[\\pL\\pN]') }} then 'word'
            when {{ matches('words.written', '\\n\\s*\\n') }} then 'stop'
            when {{ matches('words.written', '^[\\r\\n]') }} then 'line_break'
            when left(words.written, 1) in ('.', '!', ';', '|', '•') then 'stop'
            when left(words.written, 1) = ',' then 'comma'
            else 'mark'
        end as kind
    from rejoined as words
    left join {{ phrases }} as phrases on words.phrase_key = phrases.phrase_key
),

with_neighbours as (
    select
        *,
        lag(kind, 1, 'stop') over in_sentence as previous_kind,
        lag(kind, 2, 'stop') over in_sentence as second_previous_kind,
        lag(direction) over in_sentence as previous_direction,
        lead(kind, 1, 'stop') over in_sentence as next_kind,
        lead(kind, 2, 'stop') over in_sentence as second_next_kind,
        lead(kind, 3, 'stop') over in_sentence as third_next_kind,
        lead(phrase) over in_sentence as next_phrase,
        lead(written) over in_sentence as next_written,
        -- A cue's reach is counted in these words.
        sum(
            case when kind in ('word', 'describes', 'skin', 'position', 'ignore', 'item_stop') then 1 else 0 end
        ) over in_sentence as words_so_far
    from looked_up
    window in_sentence as (partition by sentence_key order by place)
),

placed as (
    select
        *,
        case
            -- Lines are often wrapped in mid-sentence. A new line stops a cue only if the text does not run on.
            when kind = 'line_break'
                then
                    case
                        when previous_kind = 'negated' and second_previous_kind = 'colon' and second_next_kind = 'colon'
                            then 'stop'
                        when previous_kind = 'colon'
                            then case when second_next_kind = 'colon' then 'stop' else 'mark' end
                        when previous_kind in ('comma', 'and', 'or') or next_kind in ('and', 'or') then 'mark'
                        when {{ matches('next_written', '^\\p{Ll}') }}
                            then case when previous_kind in ('word', 'skin') then 'comma' else 'mark' end
                        when previous_direction = 'before' and second_previous_kind <> 'colon' then 'mark'
                        when previous_kind = 'detail' and next_kind = 'term' and second_previous_kind <> 'colon'
                            then 'mark'
                        else 'stop'
                    end
            when written = '?' and next_kind in ('term', 'detail') then 'hypothetical'
            -- "Stage 2 vs 3" doubts the stage, not the wound.
            when kind = 'hypothetical' and direction = 'either' and previous_kind = 'detail' then 'mark'
            -- "Wasn't present on admission" and "not charted on admission" say the opposite.
            when kind = 'on_admission' and previous_kind = 'negated' then 'ignore'
            when
                kind = 'on_admission' and direction = 'either' and second_previous_kind = 'negated'
                and previous_kind in ('word', 'filler', 'new_clause', 'adverb')
                then 'ignore'
            -- Any other word before a colon is a new heading, and "he" or "has" after a comma is a new clause.
            when kind = 'colon' and previous_kind in ('word', 'skin', 'describes', 'ignore', 'position') then 'stop'
            when kind = 'colon' and previous_direction = 'after' then 'heading_end'
            when kind = 'new_clause' and previous_kind in ('comma', 'and', 'line_break', 'mark') then 'stop'
            else kind
        end as part,
        -- As "no" does in "Pressure ulcer: no", and does not in "Pressure ulcer: no drainage".
        (next_kind in ('stop', 'comma') and next_phrase is null)
        or (next_kind = 'line_break' and (previous_kind = 'colon' or second_next_kind = 'stop'))
        or (next_kind = 'mark' and second_next_kind in ('stop', 'comma', 'line_break'))
        or (previous_kind = 'colon' and next_kind <> 'colon' and second_next_kind = 'colon')
        or (previous_kind = 'colon' and third_next_kind = 'colon' and {{ matches('next_written', '^\\p{Lu}\\p{Ll}') }})
            as stands_alone,
        next_kind = 'colon' as is_heading,
        next_kind = 'colon' and (second_next_kind in ('stop', 'line_break') or third_next_kind = 'colon')
            as is_empty_heading
    from with_neighbours
)

select
    texts.hadm_id,
    texts.note_id,
    texts.written_at,
    texts.has_time,
    texts.known_at,
    texts.category,
    texts.is_admitting_diagnosis,
    placed.note_key,
    placed.sentence_key,
    placed.place,
    case when placed.part = 'term' then {{ row_key('placed.sentence_key', 'placed.place') }} end as mention_key,
    placed.written,
    placed.phrase,
    placed.part,
    placed.term_kind,
    -- In "normal on admission, decub today" the admission belongs to what came before.
    case
        when placed.part = 'on_admission' and placed.next_kind = 'comma' and placed.previous_kind <> 'stop' then 'after'
        else placed.direction
    end as direction,
    placed.reach,
    placed.stage,
    placed.site,
    cast(placed.words_so_far as integer) as words_so_far,
    placed.stands_alone,
    placed.is_heading,
    placed.is_empty_heading
from placed
inner join texts_with_term as texts on placed.note_key = texts.note_key
