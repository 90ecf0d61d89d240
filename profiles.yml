hapi:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('HAPI_DB', '') or 'hapi.duckdb' }}"
      threads: 3
      plugins:
        - module: hapi.sources.plugin
      config_options:
        # BI drivers lag behind DuckDB and cannot open its newest file format.
        storage_compatibility_version: v1.4.0
        autoinstall_known_extensions: false
        preserve_insertion_order: false
        # It would store every chart row between two counts of them, which is slower than reading them twice.
        disabled_optimizers: common_subplan
        # Past this DuckDB spills to disk. With the file reader's buffers, a build stays within 4 GB.
        memory_limit: "{{ env_var('HAPI_MEMORY_LIMIT', '2GB') }}"
