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
      +post-hook: "{{ record_file_read() }}"
    core:
      +schema: core
    evidence:
      +schema: evidence
      +persist_docs: {relation: true, columns: true}
    labels:
      +schema: labels
      +persist_docs: {relation: true, columns: true}
      +contract: {enforced: true}
      +access: public
    comparison:
      +schema: comparison
      +persist_docs: {relation: true, columns: true}
    quality:
      +schema: quality
      +persist_docs: {relation: true, columns: true}
