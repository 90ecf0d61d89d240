{{ config(materialized='table', post_hook='{{ refuse_faulty_phrases() }}') }}

-- One row for each phrase in the three note seeds, with all that they say of it and any slip in its rows.

{% do refuse_unreadable_seed(ref('note_terms'), ['phrase', 'kind']) %}
{% do refuse_unreadable_seed(ref('note_cues'), ['phrase', 'kind', 'direction', 'reach']) %}
{% do refuse_unreadable_seed(ref('note_details'), ['phrase', 'kind', 'value']) %}
{% set term_kinds = 'term, term_in_skin_context, term_unless_position' %}
{% set cue_kinds = 'negated, hypothetical, historical, other_person, on_admission, not_on_admission, position, '
    ~ 'skin, describes, stop, item_stop, new_clause, and, or, filler, adverb, awaited, ignore' %}
{% set directions = 'before, after, either, answer' %}
{% set stages = 'stage 1, stage 2, stage 3, stage 4, deep tissue injury, unstageable' %}

with seed_rows as (
    select
        'note_terms' as seed,
        phrase,
        kind,
        'either' as direction,
        null as reach,
        null as value,
        '{{ term_kinds }}' as kinds
    from {{ ref('note_terms') }}
    union all
    select
        'note_cues' as seed,
        phrase,
        kind,
        direction,
        cast(reach as string) as reach,
        null as value,
        '{{ cue_kinds }}' as kinds
    from {{ ref('note_cues') }}
    union all
    select
        'note_details' as seed,
        phrase,
        kind,
        'either' as direction,
        null as reach,
        value,
        'stage, site' as kinds
    from {{ ref('note_details') }}
),

tidied as (
    select distinct
        seed,
        kinds,
        coalesce({{ phrase_key('phrase') }}, '') as phrase_key,
        coalesce({{ on_one_line('phrase') }}, '') as phrase,
        coalesce(replace(lower({{ on_one_line('kind') }}), ' ', '_'), '') as kind,
        coalesce(lower({{ on_one_line('direction') }}), '') as direction,
        coalesce(nullif({{ on_one_line('reach') }}, ''), '30') as reach,
        coalesce(lower({{ on_one_line('value') }}), '') as value
    from seed_rows
),

checked as (
    select
        *,
        case
            when phrase_key = '' then 'has no words'
            when phrase in ('#NAME?', '#VALUE!', '#REF!')
                then 'is a formula error from a spreadsheet. Type a space before a phrase that starts with + or -'
            when not array_contains(split(kinds, ', '), kind)
                then concat('has the unknown kind "', kind, '". The kinds are: ', kinds)
            when not array_contains(split('{{ directions }}', ', '), direction)
                then concat('has the unknown direction "', direction, '". The directions are: {{ directions }}')
            when coalesce({{ try_read('reach', 'integer') }}, -1) not between 0 and 30
                then concat('has the reach "', reach, '". Give a number of words from 0 to 30, or nothing')
            when kind = 'stage' and not array_contains(split('{{ stages }}', ', '), value)
                then concat('has the unknown stage "', value, '". The stages are: {{ stages }}')
            when kind = 'site' and value = '' then 'has no value. Give the name of the site'
            when min(concat(kind, direction, reach, value)) over alike <> concat(kind, direction, reach, value)
                then 'is listed twice with different meanings. Letter case, spaces and hyphens are ignored'
        end as fault
    from tidied
    where phrase_key <> '' or kind <> ''
    window alike as (partition by seed, phrase_key)
)

select
    phrase_key,
    -- Of two spellings, the one with more gaps finds both.
    max_by(lower(phrase), length(phrase)) as phrase,
    max(kind) filter (where seed = 'note_terms') as term_kind,
    max(kind) filter (where seed = 'note_cues') as cue_kind,
    max(direction) filter (where seed = 'note_cues') as direction,
    max({{ try_read('reach', 'integer') }}) filter (where seed = 'note_cues') as reach,
    max(value) filter (where kind = 'stage') as stage,
    max(value) filter (where kind = 'site') as site,
    min('seeds/' || seed || '.csv: the phrase "' || phrase || '" ' || fault || '.') as fault
from checked
group by phrase_key
