"""Labels, documents and study results as pandas frames. `db` defaults to HAPI_DB, or hapi.duckdb."""

from collections.abc import Sequence

import pandas as pd
import pyarrow as pa

from hapi.database import connect
from hapi.errors import HapiError
from hapi.publishing import build
from hapi.scoring.worklist import score
from hapi.settings import PathLike
from hapi.studies.definitions.documents import checked_cutoffs, choose_cutoffs, document_batches
from hapi.studies.definitions.options import checked_number
from hapi.studies.definitions.study import study_definitions
from hapi.studies.early_warning.study import study_early_warning
from hapi.studies.label_views import chosen_views, label_views
from hapi.studies.malnutrition.study import study_malnutrition
from hapi.studies.nursing_needs.study import study_nursing_needs
from hapi.studies.runs import Build, Run, read_run

__all__ = [
    "build",
    "documents",
    "labels",
    "read_run",
    "results",
    "score",
    "study_definitions",
    "study_early_warning",
    "study_malnutrition",
    "study_nursing_needs",
]


def labels(view: str | Sequence[str] | None = None, *, db: PathLike | None = None) -> pd.DataFrame:
    """One label view, such as "ehapi_v1", or several or all stacked. An excluded stay's label is missing."""
    with connect(db) as connection:
        views = label_views(connection)
        frame = connection.execute(
            "from labels.all_labels where list_contains(?, definition || '_v' || version) "
            "order by definition, version, hadm_id",
            [views if view is None else chosen_views([view] if isinstance(view, str) else view, views)],
        ).df()
        return frame.astype({"label": "Int8"}).assign(is_synthetic=Build.of(connection).is_synthetic)


def documents(cutoffs: pd.DataFrame | None = None, *, db: PathLike | None = None, seed: int = 0) -> pd.DataFrame:
    """The documents that `study_definitions` trains on with this seed, or those for your `hadm_id` and `predict_at`.

    Adds `note_count` and `document`, which is missing where no note was known by then.
    """
    seed = checked_number("seed", seed, 0)
    with connect(db, needs_features=True) as connection:
        stays = choose_cutoffs(connection, seed).stays if cutoffs is None else checked_cutoffs(connection, cutoffs)
        found = pa.concat_tables(document_batches(connection, stays)).to_pandas().set_index(stays.index)
        return stays.assign(**found, is_synthetic=Build.of(connection).is_synthetic)


def results(run: Run | PathLike, table: str = "metrics") -> pd.DataFrame:
    """A table of a finished run, given the run or its folder."""
    found = run if isinstance(run, Run) else read_run(run)
    if not found.finished_at:
        raise HapiError(f"The run in {found.folder} has not finished. If it was stopped, start it again to go on.")
    return found.table(table)
