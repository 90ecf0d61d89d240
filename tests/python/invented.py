"""Reads the invented patients (see patients/README.md) and writes them as MIMIC-III tables."""

import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

import yaml

HERE = Path(__file__).parent
PUBLISHED = ["ehapi_v1", "cantrip_v1", "cramer_v1", "sotoodeh_v1"]
VIEWS = [*PUBLISHED, "ehapi_v2", "cms826_v1"]
ADMITTED_AT = datetime(2150, 6, 15, 10)
FACTS = {"chart", "notes", "codes", "procedures", "age", "died", "admitted for", "discharged", "ED arrival"}
FACTS |= {"routine note", "ED departure", "ICU stays", "only in"}

METAVISION_ITEMS = [224631, *range(224965, 224972), 227618, 227619]
SITE_ITEMS = [224032, *range(224930, 224937), 227606, 227607]
TYPE_ITEMS = [224561, *range(224944, 224951), 227612, 227613]
CAREVUE_ITEMS = [551, 552, 553]
CHARTED_AS = {
    "stage 1": "Red; unbroken",
    "stage 2": "Part. Thickness",
    "stage 3": "Full Thickness",
    "stage 4": "To Bone",
    "DTI": "Deep tissue injury",
    "unstageable": "Unable to stage; wound is covered with eschar",
    "covered": "Unable to assess; dressing not removed",
}
HEADERS = {
    "ADMISSIONS": "subject_id hadm_id admittime dischtime deathtime edregtime edouttime diagnosis hospital_expire_flag",
    "PATIENTS": "subject_id gender dob",
    "ICUSTAYS": "hadm_id icustay_id first_careunit intime outtime",
    "CHARTEVENTS": "hadm_id icustay_id itemid charttime storetime value valuenum error",
    "NOTEEVENTS": "hadm_id chartdate charttime storetime category iserror text",
    "DIAGNOSES_ICD": "hadm_id icd9_code",
    "PROCEDURES_ICD": "hadm_id icd9_code",
}


@dataclass
class Patient:
    story: str
    hadm_id: int
    facts: dict
    admitted_at: datetime = ADMITTED_AT

    def time(self, words):
        if days := re.match(r"day (\d+)", words):
            return self.admitted_at.replace(hour=0, minute=0) + timedelta(days=int(days[1]))
        if words.startswith(("no time", "never")):
            return None
        sign, hours, minutes = re.match(r"(-?)(\d+)h(\d*)", words).groups()
        return self.admitted_at + timedelta(hours=int(hours), minutes=int(minutes or 0)) * (-1 if sign else 1)

    @property
    def ed_times(self):
        arrived_at = self.time(self.facts.get("ED arrival", "never"))
        return [arrived_at, arrived_at and self.time(self.facts.get("ED departure", "0h"))]

    @property
    def icu_stays(self):
        spans = self.facts.get("ICU stays", [f"0h to {self.facts.get('discharged', '240h')}"])
        return [[self.time(end) for end in span.split(" to ")] for span in spans]

    @property
    def born_at(self):
        age = str(self.facts.get("age", 60))
        if age == "unknown":
            return None
        years = int(re.search(r"-?\d+", age)[0])
        today = datetime(self.admitted_at.year - years, self.admitted_at.month, 1)
        today += timedelta(days=self.admitted_at.day - 1)
        return today + timedelta(days=1 if "tomorrow" in age else 0 if "today" in age or not years else -100)

    @property
    def verdicts(self):
        given = {view: verdict for view, verdict in self.facts.items() if view not in FACTS}
        if "all four" in given:
            given |= dict.fromkeys(PUBLISHED, given.pop("all four"))
        return given


def stated(word, when, default=""):
    """What follows a word in a chart key: "Heel" for "at" in "30h wound 2 at Heel typed Rash"."""
    found = re.search(rf"\b{word} (.+?)(?= (?:wound|ICU|at|typed|POA|error|carevue)\b|$)", when)
    return found[1] if found else default


def fitting(layout, patients):
    """Those whose story can be told in the "MIMIC" layout, or in the "hospital" one."""
    return [patient for patient in patients if patient.facts.get("only in", layout) == layout]


def load_patients():
    stories = [
        entry for path in sorted(HERE.glob("patients/*.yml")) for entry in yaml.safe_load(path.read_bytes()).items()
    ]
    return [Patient(story, 100_001 + place, facts) for place, (story, facts) in enumerate(stories)]


def load_sentences():
    """Each sentence with the invented patient whose note it is, and what should become of its keywords."""
    sentences = yaml.safe_load((HERE / "v1_sentences.yml").read_bytes())
    return [
        (Patient(text, 150_001 + place, {"notes": {"60h": text}}), outcomes)
        for place, (text, outcomes) in enumerate(sentences.items())
    ]


def load_note_sentences():
    """The same for the mentions that are read in context."""
    sentences = yaml.safe_load((HERE / "note_sentences.yml").read_bytes())
    return [
        (Patient(text, 160_001 + place, {"notes": {"60h": text}}), mentions)
        for place, (text, mentions) in enumerate(sentences.items())
    ]


LONG_NOTE = Patient("", 170_001, {"notes": {"60h": "no rash or pressure injury but a decub on heel, " * 1000}})


def mimic_tables(patients):
    """Each table as a list of rows, the first of which is the header."""
    rows = defaultdict(list)
    for patient in fitting("MIMIC", patients):
        for table, row in _mimic_rows(patient):
            rows[table].append(row)
    return {table: [header.split(), *rows[table]] for table, header in HEADERS.items()}


def _mimic_rows(patient):
    facts, stay, admitted_at = patient.facts, patient.hadm_id, patient.admitted_at
    subject, icu_stay = stay + 1_000_000, stay + 2_000_000
    discharged_at = patient.time(facts.get("discharged", "240h"))
    died = facts.get("died", False)
    times = [admitted_at, discharged_at, discharged_at if died else None, *patient.ed_times]
    diagnosis = facts.get("admitted for", "PNEUMONIA")
    yield "ADMISSIONS", [subject, stay, *times, diagnosis, int(died)]
    yield "PATIENTS", [subject, "F", patient.born_at]
    for place, span in enumerate(patient.icu_stays):
        yield "ICUSTAYS", [stay, icu_stay + place * 1_000_000, "MICU", *span]

    for when, value in facts.get("chart", {}).items():
        slot = int((re.findall(r"wound (\d+)", when) or [1])[0])
        item = (CAREVUE_ITEMS if "carevue" in when else METAVISION_ITEMS)[slot - 1]
        error = 1 if "error" in when else None if "carevue" in when else 0
        charted = CHARTED_AS.get(value, value)
        icu = stated("ICU", when, "1")
        charted_in = None if icu == "none" else icu_stay + (int(icu) - 1) * 1_000_000
        yield "CHARTEVENTS", [stay, charted_in, item, patient.time(when), None, charted, 0, error]
        for word, items in [("at", SITE_ITEMS), ("typed", TYPE_ITEMS)]:
            for choice in filter(None, stated(word, when).split("+")):
                yield "CHARTEVENTS", [stay, charted_in, items[slot - 1], patient.time(when), None, choice, 0, error]

    routine = {"1h routine": "Settled on the unit."} if facts.get("routine note", True) else {}
    for when, text in (routine | facts.get("notes", {})).items():
        written_at = patient.time(when)
        charted_at = None if when.startswith("day") else written_at
        error = 1 if "error" in when else None
        yield "NOTEEVENTS", [stay, written_at.date(), charted_at, None, "Nursing ", error, text]

    for table, field in [("DIAGNOSES_ICD", "codes"), ("PROCEDURES_ICD", "procedures")]:
        for code in facts.get(field, []):
            yield table, [stay, code.replace(".", "")]
