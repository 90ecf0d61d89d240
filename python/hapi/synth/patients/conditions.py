"""Why patients come to hospital."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Condition:
    name: str
    unit: str
    share: float  # of patients other than newborns
    acuity: float  # shifts how ill the patient is, in standard deviations
    surgery_hours: float = 0.0  # typical; 0 if no surgery
    elective_share: float = 0.0


CONDITIONS = (
    Condition("sepsis", "MICU", 13, 0.7),
    Condition("pneumonia", "MICU", 12, 0.4),
    Condition("infarction", "CCU", 10, -0.5),
    Condition("heart_failure", "CCU", 8, 0.0),
    Condition("bypass", "CSRU", 15, -0.4, surgery_hours=4.5, elective_share=0.6),
    Condition("bleed", "MICU", 9, -0.4),
    Condition("stroke", "SICU", 10, 0.2),
    Condition("trauma", "TSICU", 8, 0.1, surgery_hours=2.5),
    Condition("bowel", "SICU", 7, 0.3, surgery_hours=3.5, elective_share=0.35),
    Condition("liver", "MICU", 4, 0.4),
    Condition("ketoacidosis", "MICU", 4, -0.9),
    Condition("newborn", "NICU", 0, -0.8),
)

# The log odds of each chronic illness at average frailty, and their rise with each deviation of frailty.
CHRONIC_ILLNESSES = {
    "hypertension": (-0.4, 0.4),
    "diabetes": (-1.2, 0.3),
    "fibrillation": (-1.4, 0.6),
    "kidney_disease": (-2.0, 0.5),
    "lung_disease": (-2.0, 0.3),
    "vascular_disease": (-2.6, 0.6),
    "dementia": (-3.4, 1.1),
    "paralysis": (-4.0, 0.5),
}
