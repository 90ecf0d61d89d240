models:
  - name: malnutrition
    latest_version: 1
    columns:
      - name: subject_id
        data_type: &id_type "{{ 'string' if env_var('HAPI_SOURCE', '') == 'hospital' else 'bigint' }}"
        description: The patient.
      - {name: hadm_id, data_type: *id_type, description: The hospital stay.}
      - {name: definition, data_type: string, description: malnutrition.}
      - {name: version, data_type: integer, description: What a version means never changes.}
      - {name: status, data_type: string, description: "case, control or excluded."}
      - {name: label, data_type: integer, description: "1 for a case, 0 for a control and null when excluded."}
      - name: reason
        data_type: string
        description: >-
          A case is severe or moderate, and a control mild or none. Excluded are not_discharged, invalid_stay_times,
          age_unknown, under_age, not_assessed, short_stay and severity_unknown.
      - {name: is_proxy, data_type: boolean, description: Discharge codes stand in for the dietitian's diagnosis.}
    versions:
      - v: 1
        description: >-
          Moderate or severe malnutrition (Timsina 2021), one row for each stay. Adults whom a dietitian assessed
          and who stayed at least 48 h. On MIMIC, discharge codes are a proxy for the diagnosis.
