"""The files that only rename what the record already holds."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from hapi.synth.frames import timestamps
from hapi.synth.patients.cohort import Cohort

Records = Mapping[str, pl.DataFrame]  # MIMIC-III's tables for the same batch, and those of ward.py


def stays(cohort: Cohort, records: Records) -> pl.DataFrame:
    return records["ADMISSIONS"].select(
        hadm_id="HADM_ID",
        subject_id="SUBJECT_ID",
        admitted_at="ADMITTIME",
        discharged_at="DISCHTIME",
        birth_date=timestamps(cohort.stays.born_at).dt.date(),
        sex=pl.Series(np.where(cohort.people.is_male, "M", "F")),
        died="HOSPITAL_EXPIRE_FLAG",
        ed_arrived_at="EDREGTIME",
        ed_departed_at="EDOUTTIME",
        admitting_diagnosis="DIAGNOSIS",
        ethnicity="ETHNICITY",
        insurance="INSURANCE",
        planned_surgery_hours=pl.Series(cohort.stays.planned_surgery_hours),
        malnutrition=records["dietitian"]["malnutrition"],
        diagnostic_category=pl.Series(cohort.stays.condition),
    )


def notes(_: Cohort, records: Records) -> pl.DataFrame:
    return records["NOTEEVENTS"].select(
        hadm_id="HADM_ID",
        written_at=pl.coalesce(
            pl.col("CHARTTIME").dt.strftime("%Y-%m-%d %H:%M"), pl.col("CHARTDATE").dt.strftime("%Y-%m-%d")
        ),
        recorded_at="STORETIME",
        category="CATEGORY",
        text="TEXT",
    )


def diagnoses(_: Cohort, records: Records) -> pl.DataFrame:
    return records["DIAGNOSES_ICD"].select(hadm_id="HADM_ID", code="ICD9_CODE", icd_version=9)


def unit_stays(_: Cohort, records: Records) -> pl.DataFrame:
    return (
        records["TRANSFERS"]
        .drop_nulls("OUTTIME")
        .select(
            hadm_id="HADM_ID",
            unit=pl.coalesce("CURR_CAREUNIT", pl.format("Ward {}", "CURR_WARDID")),
            entered_at="INTIME",
            left_at="OUTTIME",
        )
    )
