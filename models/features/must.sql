-- MUST after each charting of anything that it reads. must_at.sql has the rule.
{{ after_each_charting('must_at', "name like 'must%' or name in ('weight', 'height', 'bmi', 'weight_loss', 'diet')") }}
