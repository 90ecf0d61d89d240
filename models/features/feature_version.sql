-- Raise this when a change to a table function gives other values: `hapi score` then refuses older models.
select 1 as version
