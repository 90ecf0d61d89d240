name: hapi
version: "0.1.0"
profile: hapi
require-dbt-version: [">=1.11.0", "<1.12.0"]

clean-targets: [target]

flags:
  # This project handles patient data and calls no one.
  send_anonymous_usage_stats: false
  skip_nodes_if_on_run_start_fails: true
  require_generic_test_arguments_property: true

vars:
  # How R, pandas, spreadsheets and database dumps spell an empty cell. Both engines' readers take them as empty.
  empty_spellings: ["", "NA", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", "nan", "NaT", '\N']

on-run-start: "{{ start_build() }}"
on-run-end: "{{ finish_build(results) }}"

seeds:
  hapi:
    +schema: seeds
    +full_refresh: true

models:
  hapi:
    +materialized: view
    staging:
      +schema: staging
      +materialized: table
      +pre-hook: "{{ open_source_table() }}"
      +post-hook: "{{ record_file_read() }}"
      # An unknown HAPI_SOURCE parses as mimic_iii, so that the check of the folder can name it.
      mimic_iii:
        +enabled: "{{ (env_var('HAPI_SOURCE', '') not in ('mimic_iv', 'hospital')) | as_bool }}"
      mimic_iv:
        +enabled: "{{ (env_var('HAPI_SOURCE', '') == 'mimic_iv') | as_bool }}"
      hospital:
        +enabled: "{{ (env_var('HAPI_SOURCE', '') == 'hospital') | as_bool }}"
    core:
      +schema: core
      mimic:
        +enabled: "{{ (env_var('HAPI_SOURCE', '') != 'hospital') | as_bool }}"
      hospital:
        +enabled: "{{ (env_var('HAPI_SOURCE', '') == 'hospital') | as_bool }}"
    evidence:
      +schema: evidence
      +persist_docs: {relation: true, columns: true}
    labels:
      +schema: labels
      # Spark would work a view out again, on the whole cluster, for each model and chart that reads it.
      +materialized: "{{ 'table' if target.type == 'spark' else 'view' }}"
      +persist_docs: {relation: true, columns: true}
      +contract: {enforced: true}
      +access: public
    comparison:
      +schema: comparison
      +persist_docs: {relation: true, columns: true}
    quality:
      +schema: quality
      +persist_docs: {relation: true, columns: true}
    features:
      +schema: features
