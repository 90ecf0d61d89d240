# Every column is typed: a guess would turn the code 707.20 into 707.2.
seeds:
  - name: mimic_skin_items
    description: The chart items that hold each wound slot's stage, site and type.
    config:
      column_types: {item_id: bigint, field: string, wound_slot: string, meaning: string}
    columns:
      - {name: item_id, data_tests: [unique]}

  - name: mimic_chart_items
    description: The other chart items that are kept, with the unit in which each is charted.
    config:
      column_types: {item_id: bigint, name: string, unit: string, meaning: string}
    columns:
      - {name: item_id, data_tests: [unique]}

  - name: mimic_lab_items
    description: The lab items that are kept.
    config:
      column_types: {item_id: bigint, name: string, unit: string, meaning: string}
    columns:
      - {name: item_id, data_tests: [unique]}

  - name: stage_values
    description: What each charted stage value means. Letter case and spacing are ignored.
    config:
      column_types: {charted_value: string, stage: string, meaning: string}
    data_tests:
      - unique:
          name: each_stage_value_is_listed_once
          arguments: {column_name: "lower(replace(charted_value, ' ', ''))"}
    columns:
      - name: stage
        data_tests:
          - not_null
          - accepted_values:
              name: each_stage_value_maps_to_a_known_stage
              arguments:
                values:
                  [stage 1, stage 2, stage 3, stage 4, deep tissue injury, unstageable, covered, not a stage]

  - name: pressure_injury_codes
    description: Ranges of codes, without dots. A longer code matches by its first characters.
    config:
      column_types: {kind: string, code_system: string, first_code: string, last_code: string, meaning: string}

  - name: v1_keywords
    description: The published keywords. Fixed, because the v1 labels depend on them.
    config:
      column_types: {keyword: string, pattern: string, meaning: string}

  - name: v1_negation_cues
    description: The words that negate a published keyword. Fixed, because the v1 labels depend on them.
    config:
      column_types: {cue: string, pattern: string, meaning: string}

  - name: label_reasons
    description: Every reason a definition can give, the status that follows, and its step in attrition.
    config:
      column_types: {reason: string, status: string, label: integer, step: integer, meaning: string}

  - name: definitions
    description: How the definitions differ, on the paper's eight dimensions. It describes the rules and sets none.
    config:
      column_types:
        definition: string
        version: integer
        display_order: integer
        is_published: boolean
        reads: string
        excludes_deaths: boolean
        minimum_age: integer
        admission_window_hours: integer
        minimum_stage: integer
        counts_dti_and_unstageable: boolean
        uses_note_keywords: boolean
        requires_new_or_worse: boolean
        uses_diagnosis_codes: boolean
        meaning: string

  - name: published_counts
    description: The counts that Sotoodeh and colleagues (2023) report for the full MIMIC-III v1.4.
    config:
      column_types: {figure: string, display_order: integer, published: bigint, meaning: string}
