# Each table's `meta` drives the file reader (python/hapi/sources), which checks the folder against it
# and serves the file as a temporary table of text columns, plus `file_row`. On Spark, macros/spark/sources.sql does.
sources:
  - name: mimic_iii
    description: The MIMIC-III files in the folder that HAPI_DATA names.
    database: "{{ 'global_temp' if target.type == 'spark' else 'temp' }}"
    schema: "{{ 'global_temp' if target.type == 'spark' else 'main' }}"
    tables:
      - name: admissions
        config:
          meta:
            file: ADMISSIONS
            required: true
            columns:
              [subject_id, hadm_id, admittime, dischtime, deathtime, hospital_expire_flag, edregtime, diagnosis]
            optional_columns: [edouttime, admission_type, ethnicity, insurance]
      - name: patients
        config:
          meta:
            file: PATIENTS
            required: true
            columns: [subject_id, gender, dob]
      - name: icustays
        config:
          meta:
            file: ICUSTAYS
            required: true
            columns: [hadm_id, icustay_id, intime, outtime]
            optional_columns: [first_careunit]
      - name: transfers
        config:
          meta:
            file: TRANSFERS
            columns: [hadm_id, icustay_id, curr_careunit, intime, outtime]
            lost_without: the quality views know only each ICU stay's first unit; no label changes
      - name: chartevents
        config:
          meta:
            file: CHARTEVENTS
            required: true
            columns: [hadm_id, icustay_id, itemid, charttime, storetime, value, valuenum, error]
            item_seeds: [mimic_skin_items, mimic_chart_items]
      - name: diagnoses_icd
        config:
          meta:
            file: DIAGNOSES_ICD
            required: true
            columns: [hadm_id, icd9_code]
      - name: noteevents
        config:
          meta:
            file: NOTEEVENTS
            columns: [hadm_id, chartdate, charttime, storetime, category, iserror, text]
            optional_columns: [row_id]
            row_limit_mb: 16
            lost_without: EHAPI and CANTRIP read the chart alone, and Sotoodeh excludes every stay
      - name: labevents
        config:
          meta:
            file: LABEVENTS
            columns: [hadm_id, itemid, charttime, value, valuenum]
            item_seeds: [mimic_lab_items]
            lost_without: the observations hold no lab results; no label changes
      - name: procedures_icd
        config:
          meta:
            file: PROCEDURES_ICD
            columns: [hadm_id, icd9_code]
            lost_without: source agreement lacks ICD procedure codes; no label changes
      - name: cptevents
        config:
          meta:
            file: CPTEVENTS
            columns: [hadm_id, cpt_cd]
            lost_without: source agreement lacks CPT procedure codes; no label changes
      - name: prescriptions
        config:
          meta:
            file: PRESCRIPTIONS
            columns: [hadm_id, startdate, enddate, drug, route]
            lost_without: the early warning sees no drugs; no label changes
      - name: procedureevents
        config:
          meta:
            file: PROCEDUREEVENTS_MV
            columns: [hadm_id, itemid, starttime, storetime, statusdescription]
            item_seeds: [mimic_procedure_items]
            lost_without: the risk studies see no surgery hours; no label changes
      - name: synthetic
        description: The marker that `hapi synth` leaves in every folder it writes.
        config:
          meta:
            file: SYNTHETIC
            columns: [generator, seed, enrichment]
