"""MIMIC-III's files and columns, and the function that fills each."""

import zlib
from collections.abc import Callable, Iterator, Mapping

import numpy as np
import polars as pl
from numpy.random import Generator

from hapi.synth.mimic_iii import admissions, chart, codes, labs, noteevents, orders, units
from hapi.synth.mimic_iii.record import Record, open_record
from hapi.synth.patients.cohort import Cohort
from hapi.synth.settings import Settings

# Every table starts with ROW_ID and SUBJECT_ID. A column that its function leaves out is written empty.
TABLES: dict[str, tuple[Callable[[Generator, Record], pl.DataFrame], str]] = {
    "ADMISSIONS": (
        admissions.admissions,
        "HADM_ID ADMITTIME DISCHTIME DEATHTIME ADMISSION_TYPE ADMISSION_LOCATION DISCHARGE_LOCATION INSURANCE"
        " LANGUAGE RELIGION MARITAL_STATUS ETHNICITY EDREGTIME EDOUTTIME DIAGNOSIS HOSPITAL_EXPIRE_FLAG"
        " HAS_CHARTEVENTS_DATA",
    ),
    "PATIENTS": (admissions.patients, "GENDER DOB DOD DOD_HOSP DOD_SSN EXPIRE_FLAG"),
    "ICUSTAYS": (
        units.icustays,
        "HADM_ID ICUSTAY_ID DBSOURCE FIRST_CAREUNIT LAST_CAREUNIT FIRST_WARDID LAST_WARDID INTIME OUTTIME LOS",
    ),
    "TRANSFERS": (
        units.transfers,
        "HADM_ID ICUSTAY_ID DBSOURCE EVENTTYPE PREV_CAREUNIT CURR_CAREUNIT PREV_WARDID CURR_WARDID INTIME OUTTIME LOS",
    ),
    "CHARTEVENTS": (
        chart.chartevents,
        "HADM_ID ICUSTAY_ID ITEMID CHARTTIME STORETIME CGID VALUE VALUENUM VALUEUOM WARNING ERROR RESULTSTATUS STOPPED",
    ),
    "LABEVENTS": (labs.labevents, "HADM_ID ITEMID CHARTTIME VALUE VALUENUM VALUEUOM FLAG"),
    "NOTEEVENTS": (
        noteevents.noteevents,
        "HADM_ID CHARTDATE CHARTTIME STORETIME CATEGORY DESCRIPTION CGID ISERROR TEXT",
    ),
    "DIAGNOSES_ICD": (codes.diagnoses, "HADM_ID SEQ_NUM ICD9_CODE"),
    "PROCEDURES_ICD": (codes.procedures, "HADM_ID SEQ_NUM ICD9_CODE"),
    "CPTEVENTS": (
        codes.cptevents,
        "HADM_ID COSTCENTER CHARTDATE CPT_CD CPT_NUMBER CPT_SUFFIX TICKET_ID_SEQ SECTIONHEADER"
        " SUBSECTIONHEADER DESCRIPTION",
    ),
    "PRESCRIPTIONS": (
        orders.prescriptions,
        "HADM_ID ICUSTAY_ID STARTDATE ENDDATE DRUG_TYPE DRUG DRUG_NAME_POE DRUG_NAME_GENERIC"
        " FORMULARY_DRUG_CD GSN NDC PROD_STRENGTH DOSE_VAL_RX DOSE_UNIT_RX FORM_VAL_DISP FORM_UNIT_DISP"
        " ROUTE",
    ),
    "PROCEDUREEVENTS_MV": (
        orders.procedureevents,
        "HADM_ID ICUSTAY_ID STARTTIME ENDTIME ITEMID VALUE VALUEUOM LOCATION LOCATIONCATEGORY STORETIME CGID"
        " ORDERID LINKORDERID ORDERCATEGORYNAME SECONDARYORDERCATEGORYNAME ORDERCATEGORYDESCRIPTION ISOPENBAG"
        " CONTINUEINNEXTDEPT CANCELREASON STATUSDESCRIPTION COMMENTS_EDITEDBY COMMENTS_CANCELEDBY"
        " COMMENTS_DATE",
    ),
}
FILES = [f"{table}.csv.gz" for table in TABLES]


def document(cohort: Cohort, settings: Settings, rows_written: Mapping[str, int]) -> Iterator[tuple[str, pl.DataFrame]]:
    """Each file's name and its rows for this batch, numbered on from those already written."""

    def stream(name: str) -> Generator:
        """One for each table, so that a change to one leaves the others as they were."""
        key = (cohort.batch, zlib.crc32(name.encode()))
        return np.random.default_rng(np.random.SeedSequence(settings.seed, spawn_key=key))

    record = open_record(stream("record"), cohort, settings)
    for file, (fill, names) in zip(FILES, TABLES.values(), strict=True):
        rows = fill(stream(file), record).with_row_index("ROW_ID", rows_written.get(file, 0) + 1)
        columns = ["ROW_ID", "SUBJECT_ID", *names.split()]
        empty = [pl.lit(None, pl.Int8).alias(column) for column in columns if column not in rows.columns]
        yield file, rows.with_columns(empty).select(columns)
