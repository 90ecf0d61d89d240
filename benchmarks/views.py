"""Times every public view, feature function and Python reader on a built database. Each result is read whole."""

import argparse
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from hapi.api import documents, labels
from hapi.database import connect
from hapi.export.views import PUBLIC_VIEWS

OTHER_VIEWS = ["quality.stay_timelines", "features.braden", "features.must", "features.nursing_needs"]
OTHER_VIEWS += ["features.event_times", "features.early_warning_days"]
PATIENTS = 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("db", type=Path)
    db = parser.parse_args().db
    with connect(db) as connection:
        views = connection.sql("select 'labels.' || view_name from duckdb_views() where schema_name = 'labels'")
        relations = [view for (view,) in views.fetchall()]
        relations += [f"{schema}.{view}" for schema, names in PUBLIC_VIEWS.items() for view in names] + OTHER_VIEWS
        functions = connection.sql("select function_name from duckdb_functions() where schema_name = 'features'")
        relations += [f"features.{function}('times')" for (function,) in functions.fetchall()]
        connection.execute(
            "create temp table times as select hadm_id, admitted_at + interval 48 hours as predict_at "
            f"from core.stays order by hash(hadm_id) limit {PATIENTS}"
        )
        cutoffs = connection.table("times").df()
        for relation in relations:
            show(relation, partial(connection.execute, f"create or replace temp table answer as from {relation}"))
    show("hapi.labels()", partial(labels, db=db))
    show(f"hapi.documents(cutoffs), {len(cutoffs):,} stays", partial(documents, cutoffs, db=db))
    show("hapi.documents()", partial(documents, db=db))


def show(name: str, call: Callable[[], object]) -> None:
    started = time.perf_counter()
    call()
    print(f"{time.perf_counter() - started:6.2f} s  {name}", flush=True)


if __name__ == "__main__":
    main()
