{#
    The ends of exact 95% intervals: Clopper-Pearson for a share, and Garwood for a count of events.
    Each end is where a tail of the distribution holds 2.5%. `side` is 'low' or 'high'.
#}

{% macro share_limit(side, hits, trials) -%}
    {%- set log_chance -%}
        {{ log_factorial(trials) }} - {{ log_factorial('j') }} - {{ log_factorial(trials ~ ' - j') }}
        + j * ln(x) + ({{ trials }} - j) * ln(1 - x)
    {%- endset -%}
    case
        when {{ trials }} = 0 or {{ hits }} > {{ trials }} then null
        when {{ hits }} = {{ 0 if side == 'low' else trials }} then {{ 0 if side == 'low' else 1 }}
        when {{ trials }} > 0 then {{ tail_root(side, hits, log_chance) }}
    end
{%- endmacro %}

{% macro count_limit(side, events) -%}
    {%- set ceiling = '(2 * ' ~ events ~ ' + 10)' -%}
    case
        {% if side == 'low' %}when {{ events }} = 0 then 0{% endif %}
        when {{ events }} >= 0
            then {{ ceiling }} * {{ tail_root(side, events, 'j * ln(x * ' ~ ceiling ~ ') - x * ' ~ ceiling ~ ' - ' ~ log_factorial('j')) }}
    end
{%- endmacro %}

{# Finds x between 0 and 1 by halving, given the log of the chance of j events. #}
{% macro tail_root(side, seen, log_chance) -%}
    {%- set last, tail = (seen ~ ' - 1', 0.975) if side == 'low' else (seen, 0.025) -%}
    {{ adapter.dispatch('tail_root', 'hapi')(last, log_chance, tail) }}
{%- endmacro %}

{% macro default__tail_root(last, log_chance, tail) -%}
    list_reduce(
        [power(0.5, halving) for halving in range(1, 41)],
        lambda x, half: x + half * sign(list_sum([exp({{ log_chance }}) for j in range({{ last }} + 1)]) - {{ tail }})
    )
{%- endmacro %}

{% macro log_factorial(count) -%}
    {{ adapter.dispatch('log_factorial', 'hapi')(count) }}
{%- endmacro %}

{% macro default__log_factorial(count) -%}
    lgamma({{ count }} + 1)
{%- endmacro %}
