seeds:
  - name: hospital_stage_values
    description: >-
      What each stage in a hospital's extract means. Letter case, punctuation, a leading "stage", "category" or
      "grade" and a closing "pressure injury" are ignored.
    config:
      enabled: "{{ (env_var('HAPI_SOURCE', '') == 'hospital') | as_bool }}"
      column_types: {charted_value: string, stage: string, meaning: string}
    columns:
      - name: stage
        data_tests:
          - not_null
          - accepted_values:
              name: each_hospital_stage_value_maps_to_a_known_stage
              arguments:
                values:
                  - stage 1
                  - stage 2
                  - stage 3
                  - stage 4
                  - deep tissue injury
                  - unstageable
                  - covered
                  - healed
                  - mucosal
                  - not a stage

  - name: observation_names
    description: >-
      Every kind of observation, and the unit in which core.observations gives it. A value below `lowest`, above
      `highest` or not a multiple of `step` is impossible. The risk models sample those that are `is_in_series`.
    config:
      column_types:
        name: string
        kind: string
        unit: string
        lowest: double
        highest: double
        step: integer
        is_in_series: boolean
        meaning: string
    columns:
      - {name: name, data_tests: [unique]}

  - name: unit_conversions
    description: >-
      How a charted unit becomes an observation's own: add, then multiply. A row without a name serves every
      observation that is kept in its to_unit.
    config:
      column_types:
        {name: string, from_unit: string, to_unit: string, add_first: double, multiply_by: double, meaning: string}
