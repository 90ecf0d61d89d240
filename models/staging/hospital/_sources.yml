# docs/hospital-extract.md describes these files, and mimic_iii/_sources.yml the `meta` entries.
sources:
  - name: hospital
    description: A hospital's own extract, in the folder that HAPI_DATA names.
    database: "{{ 'global_temp' if target.type == 'spark' else 'temp' }}"
    schema: "{{ 'global_temp' if target.type == 'spark' else 'main' }}"
    tables:
      - name: stays
        config:
          meta:
            file: stays
            required: true
            columns: [hadm_id, subject_id, admitted_at, discharged_at, birth_date, sex, died]
            optional_columns:
              - ed_arrived_at
              - ed_departed_at
              - admitting_diagnosis
              - ethnicity
              - insurance
              - planned_surgery_hours
              - malnutrition
              - diagnostic_category
      - name: skin_assessments
        config:
          meta:
            file: skin_assessments
            columns: [hadm_id, assessed_at, stage]
            optional_columns: [wound_id, site, wound_type, present_on_admission, recorded_at]
            lost_without: no definition can read the chart, and one with no other evidence excludes every stay
      - name: notes
        config:
          meta:
            file: notes
            columns: [hadm_id, written_at, text]
            optional_columns: [category, recorded_at]
            row_limit_mb: 16
            lost_without: EHAPI and CANTRIP read the chart alone, and Sotoodeh excludes every stay
      - name: diagnoses
        config:
          meta:
            file: diagnoses
            columns: [hadm_id, code]
            optional_columns: [icd_version, present_on_admission]
            lost_without: no definition can read codes, and Sotoodeh excludes every stay
      - name: unit_stays
        config:
          meta:
            file: unit_stays
            columns: [hadm_id, unit, entered_at, left_at]
            lost_without: nothing can be told by unit; no label changes
      - name: observations
        config:
          meta:
            file: observations
            columns: [hadm_id, observed_at, name, value]
            optional_columns: [unit, recorded_at]
            lost_without: there are no vitals, labs or scores; no label changes
      - name: synthetic
        config:
          meta:
            file: SYNTHETIC
            columns: [generator, seed, enrichment]
