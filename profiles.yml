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

    # docs/spark.md. Any other setting, such as the metastore, comes from Spark's own spark-defaults.conf.
    spark:
      type: spark
      method: session
      host: unused
      schema: "{{ env_var('HAPI_SPARK_SCHEMA', 'hapi') }}"
      threads: 4
      server_side_parameters:
        spark.app.name: hapi
        spark.master: "{{ env_var('HAPI_SPARK_MASTER', 'local[*]') }}"
        spark.driver.host: "{{ env_var('HAPI_SPARK_DRIVER_HOST', '127.0.0.1') }}"
        spark.driver.bindAddress: "{{ env_var('HAPI_SPARK_DRIVER_HOST', '127.0.0.1') }}"
        spark.driver.memory: "{{ env_var('HAPI_SPARK_DRIVER_MEMORY', '4g') }}"
        spark.ui.enabled: "false"
        spark.ui.showConsoleProgress: "false"
        # dbt reports each error once, without Java's stack.
        spark.log.level: FATAL
        # Times are read off the hospital's clock, and no zone's daylight saving may move them.
        spark.sql.timestampType: TIMESTAMP_NTZ
        spark.sql.session.timeZone: UTC
        # pandas writes times in nanoseconds.
        spark.sql.timestampNanosTypes.enabled: "true"
        # A file that cannot be read stops the build.
        spark.sql.files.ignoreCorruptFiles: "false"
        spark.sql.files.ignoreMissingFiles: "false"
        # A table's files may differ in their columns, and a folder named hadm_id=007 keeps its zeros.
        spark.sql.parquet.mergeSchema: "true"
        spark.sql.sources.partitionColumnTypeInference.enabled: "false"
        # ${...} in a seed or a path is text.
        spark.sql.variable.substitute: "false"
        # evidence.wound_events follows wounds by recursion, which Spark would stop at a million rows.
        spark.sql.cteRecursionRowLimit: "-1"
