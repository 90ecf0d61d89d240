"""The sections of each kind of note."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Section:
    heading: str
    # A topic in phrases.toml, a key of BY_STATE, 'condition', 'vitals' or 'skin'.
    topic: str
    sentences: float = 1  # on average; under 1, most notes have none


# The state that tips each sentence of these topics from its `_well` templates to its `_ill` ones.
BY_STATE = {
    "neuro": "drowsiness",
    "heart": "hypoperfusion",
    "lungs": "acuity",
    "gut": "undernutrition",
    "kidneys": "kidney_failure",
    "mobility": "immobility",
    "hygiene": "moisture",
    "social": "frailty",
}

FORMS = {
    "nursing": (
        Section("Nursing progress note", "condition", 2),
        Section("NEURO:", "neuro", 2),
        Section("CV:", "vitals"),
        Section("", "heart", 2),
        Section("RESP:", "lungs", 2),
        Section("GI:", "gut", 2),
        Section("GU:", "kidneys", 1.5),
        Section("ACTIVITY:", "mobility", 1.5),
        Section("SKIN:", "hygiene", 1),
        Section("", "skin"),
        Section("SOCIAL:", "social", 1),
        Section("PLAN:", "plan", 2),
    ),
    "physician": (
        Section("Chief Complaint:", "condition", 5),
        Section("24 Hour Events:", "events", 14),
        Section("Past history:", "history", 10),
        Section("Current medications:", "medication", 22),
        Section("Physical Examination", "vitals"),
        Section("", "exam", 14),
        Section("Neurologic:", "neuro", 4),
        Section("Cardiovascular:", "heart", 4),
        Section("Pulmonary:", "lungs", 4),
        Section("Nutrition:", "gut", 3),
        Section("Renal:", "kidneys", 3),
        Section("Activity:", "mobility", 2),
        Section("", "skin"),
        Section("Labs / Radiology", "results", 18),
        Section("Assessment and Plan", "plan", 22),
    ),
    "discharge": (
        Section("History of Present Illness:", "condition", 10),
        Section("Past Medical History:", "history", 18),
        Section("Social History:", "social", 3),
        Section("Physical Exam:", "exam", 18),
        Section("Pertinent Results:", "results", 26),
        Section("", "imaging", 12),
        Section("Brief Hospital Course:", "events", 36),
        Section("", "skin"),
        Section("Discharge Medications:", "medication", 24),
        Section("Discharge Condition:", "mobility", 2),
        Section("Followup Instructions:", "followup", 12),
    ),
    "radiology": (
        Section("Reason for exam:", "condition", 2),
        Section("FINAL REPORT\nTECHNIQUE:", "technique", 1.5),
        Section("", "positioning", 0.004),
        Section("FINDINGS:", "imaging", 18),
        Section("IMPRESSION:", "imaging", 4),
    ),
    "respiratory": (Section("Lung sounds and ventilation:", "lungs", 12), Section("Plan:", "plan", 4)),
    "nutrition": (
        Section("Subjective:", "gut", 8),
        Section("Pertinent medications and labs:", "results", 10),
        Section("", "skin"),
        Section("Recommendations:", "diet_plan", 8),
    ),
    "neonatal": (Section("Neonatology note", "newborn", 13),),
    "ecg": (Section("", "ecg", 4),),
    "echo": (Section("Indication:", "condition", 1), Section("Findings:", "echo", 30)),
}
