"""The stays that have a document, with every label that the study needs."""

from dataclasses import dataclass
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd

from hapi.errors import HapiError
from hapi.reviews import StayId, read_reviews
from hapi.settings import PathLike
from hapi.studies.label_views import label_views
from hapi.studies.randomness import stream

# The paper's nurses reviewed 97 disputed stays, beside its 219 consensus cases.
REVIEWS_PER_CONSENSUS_CASE = 97 / 219


@dataclass(frozen=True)
class Cohort:
    # The cut-offs' columns, and consensus_label, is_disputed and case_pattern.
    stays: pd.DataFrame
    # A column for each label view, in the same rows; NaN where it excludes the stay, or dates its injury
    # before the document ends: that document would hold the evidence that made the label.
    labels: pd.DataFrame
    # A row for each label view: how many of its stays and cases have a document.
    counts: pd.DataFrame


def load_cohort(connection: duckdb.DuckDBPyConnection, cutoffs: pd.DataFrame) -> Cohort:
    views = label_views(connection)
    consensus = connection.sql("from features.definition_consensus").df().astype({"consensus_label": float})
    rows = connection.sql(
        "select hadm_id, definition || '_v' || version as definition, label::double as label, onset_at "
        "from labels.all_labels where label is not null"
    ).df()
    rows = rows.merge(cutoffs[["hadm_id", "predict_at"]], on="hadm_id", how="left")
    has_document, is_case = rows["predict_at"].notna(), rows["label"] == 1
    is_early = rows["onset_at"] < rows["predict_at"]
    flags = {
        "eligible_stays": True,
        "cases": is_case,
        "stays_with_document": has_document,
        "cases_with_document": has_document & is_case,
        "cases_with_onset_before_cutoff": is_early,
    }
    counts = pd.DataFrame(flags).groupby(rows["definition"]).sum().reindex(views, fill_value=0)
    labels = rows[~is_early].pivot(index="hadm_id", columns="definition", values="label")
    return Cohort(
        cutoffs.merge(consensus, on="hadm_id", how="left"),
        labels.reindex(index=cutoffs["hadm_id"], columns=views).reset_index(drop=True),
        counts.reset_index(),
    )


def nurse_reviews(connection: duckdb.DuckDBPyConnection, path: PathLike) -> dict[StayId, int]:
    return read_reviews(path, [stay for (stay,) in connection.sql("select hadm_id from core.stays").fetchall()])


def simulated_reviews(
    connection: duckdb.DuckDBPyConnection, folder: PathLike, stays: pd.DataFrame, seed: int
) -> dict[StayId, int]:
    """The simulator's truth for a sample of the disputed stays, in proportion to each pattern of disagreement."""
    path = Path(folder).expanduser()
    path = path if path.is_file() else path / "truth" / "stays.csv"
    if not path.is_file():
        raise HapiError(f"{path} does not exist. Give --simulated-reviews the folder that `hapi synth` wrote.")
    # Every cohort numbers its stays alike, so deaths tell whether this is the build's own truth.
    died = dict(connection.sql("select hadm_id, died_in_hospital::int from core.stays").fetchall())
    if read_reviews(path, died, "died") != died:
        raise HapiError(f"{path} is the truth of another cohort. Name the folder that this database was built from.")
    truth = read_reviews(path, died, "has_hospital_acquired_injury")

    random = stream(seed, "simulated reviews")
    disputed = stays[stays["is_disputed"]].sample(frac=1, random_state=random)
    disputed = disputed.sort_values("case_pattern", kind="stable")
    # Half at least are left, or every definition would train on the same few labels.
    count = min(round(REVIEWS_PER_CONSENSUS_CASE * (stays["consensus_label"] == 1).sum()), len(disputed) // 2)
    places = ((np.arange(count) + random.random()) * len(disputed) / max(count, 1)).astype(int)
    return {stay: truth[stay] for stay in disputed["hadm_id"].iloc[places].tolist()}
