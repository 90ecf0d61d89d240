# mimic_iii/_sources.yml explains the `meta` entries.
sources:
  - name: mimic_iv
    description: The MIMIC-IV files in the hosp and icu folders of the folder that HAPI_DATA names.
    database: "{{ 'global_temp' if target.type == 'spark' else 'temp' }}"
    schema: "{{ 'global_temp' if target.type == 'spark' else 'main' }}"
    tables:
      - name: admissions
        config:
          meta:
            file: hosp/admissions
            required: true
            columns: [subject_id, hadm_id, admittime, dischtime, deathtime, hospital_expire_flag, edregtime, edouttime]
            optional_columns: [admission_type, race, insurance]
      - name: patients
        config:
          meta:
            file: hosp/patients
            required: true
            columns: [subject_id, gender, anchor_age, anchor_year]
      - name: icustays
        config:
          meta:
            file: icu/icustays
            required: true
            columns: [hadm_id, stay_id, intime, outtime]
            optional_columns: [first_careunit]
      - name: transfers
        config:
          meta:
            file: hosp/transfers
            columns: [hadm_id, careunit, intime, outtime]
            lost_without: the quality views know only each ICU stay's first unit; no label changes
      - name: chartevents
        config:
          meta:
            file: icu/chartevents
            required: true
            columns: [hadm_id, stay_id, itemid, charttime, storetime, value, valuenum]
            item_seeds: [mimic_skin_items, mimic_chart_items]
      - name: diagnoses_icd
        config:
          meta:
            file: hosp/diagnoses_icd
            required: true
            columns: [hadm_id, icd_code, icd_version]
      - name: labevents
        config:
          meta:
            file: hosp/labevents
            columns: [hadm_id, itemid, charttime, storetime, value, valuenum]
            item_seeds: [mimic_lab_items]
            lost_without: the observations hold no lab results; no label changes
      - name: procedures_icd
        config:
          meta:
            file: hosp/procedures_icd
            columns: [hadm_id, icd_code, icd_version]
            lost_without: source agreement lacks procedure codes; no label changes
      - name: prescriptions
        config:
          meta:
            file: hosp/prescriptions
            columns: [hadm_id, starttime, stoptime, drug, route]
            lost_without: the early warning sees no drugs; no label changes
      - name: procedureevents
        config:
          meta:
            file: icu/procedureevents
            columns: [hadm_id, itemid, starttime, storetime, statusdescription]
            item_seeds: [mimic_procedure_items]
            lost_without: the risk studies see no surgery hours; no label changes
      - name: synthetic
        config:
          meta:
            file: SYNTHETIC
            columns: [generator, seed, enrichment]
