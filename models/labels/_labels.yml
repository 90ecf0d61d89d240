anchors:
  - &label_columns
    - name: subject_id
      data_type: &id_type "{{ 'string' if env_var('HAPI_SOURCE', '') == 'hospital' else 'bigint' }}"
      description: The patient.
    - name: hadm_id
      data_type: *id_type
      description: The hospital stay.
    - name: definition
      data_type: string
      description: The definition that gave this label, such as ehapi.
    - name: version
      data_type: integer
      description: The version of that definition. What a version means never changes.
    - name: status
      data_type: string
      description: case, control or excluded.
    - name: label
      data_type: integer
      description: 1 for a case, 0 for a control and null when excluded, so that its average is the rate.
    - name: reason
      data_type: string
      description: Why, as a short code. seeds.label_reasons has each in words.
    - name: onset_at
      data_type: timestamp
      description: When the evidence that makes it a case first appears. Null unless it is a case, and for a code alone.
    - name: evidence
      data_type: string
      description: >-
        The sources that make it a case, of chart, note and code, in that order and separated by commas.
        Null unless it is a case.

models:
  - name: ehapi
    latest_version: 2
    columns: *label_columns
    versions:
      - v: 1
        description: >-
          EHAPI (Sotoodeh 2023), one row for each stay. A case left hospital with an injury of stage 2 or more
          that was new or worse than in the first 24 h, or has its first keyword in the notes after 24 h.
          Excludes deaths and patients under 15.
      - v: 2
        description: >-
          This project's revision of EHAPI, not clinically validated, one row for each stay. A case has any one
          wound that is new or worse at discharge or, with no charted wound, is first affirmed in a note after
          the baseline window. Excludes deaths, patients under 15 and injuries whose onset was not observed.

  - name: cantrip
    latest_version: 1
    columns: *label_columns
    versions:
      - v: 1
        description: >-
          CANTRIP, as run by Sotoodeh 2023, one row for each stay. A case has its first staging event, or its
          first keyword in the notes, after 48 h. Keeps deaths; excludes patients under 15.

  - name: cramer
    latest_version: 1
    columns: *label_columns
    versions:
      - v: 1
        description: >-
          Cramer, as run by Sotoodeh 2023, one row for each stay. A case is first staged after 24 h, at stage
          2, 3 or 4. Keeps deaths; excludes patients under 18.

  - name: sotoodeh
    latest_version: 1
    columns: *label_columns
    versions:
      - v: 1
        description: >-
          Sotoodeh's earlier definition, as run by Sotoodeh 2023, one row for each stay. A case has a pressure
          injury code and its first keyword in the notes after 24 h; a control has neither code nor keyword.
          Keeps deaths; excludes patients under 15 and all other stays.

  - name: cms826
    latest_version: 1
    columns: *label_columns
    versions:
      - v: 1
        description: >-
          An approximation of the CMS measure Hospital Harm - Pressure Injury, not for submission to CMS, one row
          for each stay. A case is charted at stage 2 or more after 24 h (deep tissue injury after 72 h), or coded
          as not present on admission. Keeps deaths; excludes patients under 18 and those who arrived with one.

  - name: all_labels
    description: >-
      Every label view stacked, one row for each stay under each definition and version. Filter or group by
      both definition and version.
    columns: *label_columns
