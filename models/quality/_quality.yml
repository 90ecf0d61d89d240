models:
  - name: build_info
    description: What this database was built from, with one row for each source table.
    config: {access: public}
    columns:
      - {name: source, description: The value of HAPI_SOURCE.}
      - {name: is_synthetic, description: True if the folder was written by hapi synth.}
      - name: is_finished
        description: False while a build runs, and after one that failed, was killed or left a model out of date.
      - {name: table_name, description: The source table.}
      - {name: file_name, description: Its file; null if the folder has none.}
      - {name: rows_read, description: Rows below the header.}
      - {name: rows_dropped, description: Rows that were not kept. quality.dropped_rows says why.}
      - {name: rows_kept, description: Rows read less rows dropped.}
      - {name: build_id, description: Changes with every build.}
      - {name: started_at, description: When the build started (UTC).}
      - {name: seeds_hash, description: Changes when any seed does.}
      - {name: enrichment, description: "For synthetic data, how its case rate was raised."}

  - name: dropped_rows
    description: The rows that were read and not kept, by table and reason.
    columns:
      - {name: table_name, description: The source table.}
      - {name: row_count, description: Rows dropped for this reason.}
      - name: drop_reason
        description: >-
          The first that applies of blank_row, unused_item, flagged_as_error, no_stay, no_time,
          before_arrival (by more than 24 h) and after_discharge (by more than 24 h).

  - name: unmapped_stage_values
    description: Charted stage values that no seed maps, with the stays whose labels may depend on them.

  - name: duplicate_stays
    description: Stays and patients that are listed more than once. Any row here stops the build.
