"""What a run can vary. The command line imports this for `--help`, so it uses the standard library only."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Prevalence:
    name: str
    injury_hazard: float  # multiplies the daily risk of a new pressure injury
    arrival_odds: float  # multiplies the odds of arriving with one
    malnutrition_cutoff: float  # on the standard normal scale of undernutrition
    coded_share: float  # how often a coder records a serious injury or malnutrition
    declaration: str


@dataclass(frozen=True)
class Volume:
    name: str
    vitals_every_hours: int
    care_every_hours: int
    lab_draws_per_icu_day: float
    note_frequency: float  # 1 is MIMIC-III's
    note_length: float  # multiplies the sentences in a note
    unrelated_chart_rows_per_hour: float
    unrelated_lab_rows_per_draw: float


PREVALENCES = {
    prevalence.name: prevalence
    for prevalence in (
        Prevalence("realistic", 1.0, 1.0, 1.5, 0.45, "Not enriched."),
        Prevalence(
            "enriched", 3.2, 1.3, 1.05, 0.85,
            "Enriched: pressure injuries and malnutrition are more common and more often coded than in life.",
        ),
        Prevalence(
            "dense", 10.0, 2.5, 1.05, 0.85,
            "Heavily enriched: pressure injuries are many times more common than in life;"
            " malnutrition and coding are raised too.",
        ),
    )
}  # fmt: skip

VOLUMES = {
    volume.name: volume
    for volume in (
        Volume("small", 8, 12, 0.8, 0.28, 0.5, 0.05, 0.2),
        Volume("standard", 2, 6, 1.2, 0.5, 1.0, 0.2, 0.5),
        Volume("full", 1, 3, 2.2, 1.0, 1.1, 46.0, 17.0),
    )
}


@dataclass(frozen=True)
class Settings:
    stays: int = 4000
    seed: int = 0
    prevalence: Prevalence = PREVALENCES["enriched"]
    volume: Volume = VOLUMES["standard"]
    source: str = "mimic_iii"
