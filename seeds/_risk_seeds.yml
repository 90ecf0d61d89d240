seeds:
  - name: observation_words
    description: >-
      Observations that are charted in words, in any letter case. `number` is a scale's score, or the number of a
      category. A category that is not listed has the number 0.
    config:
      column_types: {name: string, charted_value: string, number: integer, meaning: string}
    data_tests:
      - unique:
          name: each_observation_word_is_listed_once
          arguments: {column_name: "name || ' ' || lower(charted_value)"}

  - name: mimic_drugs
    description: The drugs of each class, by the first word of the order. All count by vein, and some by mouth.
    config:
      column_types: {first_word: string, name: string, counts_by_mouth: boolean, meaning: string}

  - name: mimic_procedure_items
    description: The procedure events that are kept.
    config:
      column_types: {item_id: bigint, name: string, meaning: string}

  - name: malnutrition_codes
    description: The diagnosis codes, without dots, that stand in for a dietitian's diagnosis.
    config:
      column_types: {code_system: string, code: string, severity: string, meaning: string}
