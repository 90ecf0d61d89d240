"""Gathers the sections and writes the page."""

from collections.abc import Sequence
from pathlib import Path

from hapi.database import connect
from hapi.errors import HapiError
from hapi.pages import write_page
from hapi.queries import Row
from hapi.report import cases, definitions, masking, rates, units
from hapi.report.studies import study
from hapi.settings import PathLike
from hapi.studies.label_views import chosen_views
from hapi.studies.runs import Build, Run, finished_runs, read_run

SOURCES = {"mimic_iii": "MIMIC-III", "mimic_iv": "MIMIC-IV", "hospital": "a hospital's own extract"}


def write_report(
    path: Path, db: PathLike | None, definition: str, is_masked: bool, run_folders: Sequence[Path] | None
) -> list[Run]:
    """Returns the runs that it shows."""
    with connect(db) as connection:
        build, reader = Build.of(connection), masking.Reader(connection, is_masked)
        runs = finished_runs(build, db) if run_folders is None else [_run_of(build, each) for each in run_folders]
        every = definitions.definitions(reader)
        [view] = chosen_views([definition], list(every))
        others = [other for other in every if other != view and not every[other]["lacks_evidence"]]
        write_page(
            path,
            "report.html",
            build=build,
            source=SOURCES[build.source],
            is_synthetic=build.is_synthetic,
            years=_years(reader) if build.source == "hospital" else [],
            is_masked=is_masked,
            smallest=masking.SMALLEST_SHOWN,
            step=masking.STEP,
            per_100=rates.per_100,
            per_1000=rates.per_1000,
            definitions=every,
            chosen=every[view],
            units=units.units(reader, view),
            control_chart=units.control_chart(reader, view),
            findings=cases.findings(reader, view),
            stage_changes=cases.stage_changes(reader),
            patients=cases.patients(reader, view),
            sources=definitions.upset(reader, "comparison.source_agreement", definitions.SOURCES),
            overlap=definitions.upset(reader, "comparison.definition_overlap", definitions.PUBLISHED),
            disagreements=definitions.disagreements(reader, view, others),
            studies=[study(run, is_masked) for run in runs],
            checks=_data_checks(reader),
        )
    return runs


def _run_of(build: Build, folder: Path) -> Run:
    run = read_run(folder)
    if not run.finished_at:
        raise HapiError(f"The run in {folder} has not finished. Run the same study command again.")
    if run.build != build:
        raise HapiError(
            f"The run in {folder} is of another build, so it does not describe this database. Run it again."
        )
    return run


def _years(reader: masking.Reader) -> list[str]:
    """Those in which more than a few stays ended. MIMIC's are shifted."""
    sql = """
        select year(discharged_at)::text as name, count(*) as stays from core.stays
        where discharged_at is not null group by name order by name
    """
    return [year["name"] for year in reader.groups(sql, "stays", "", in_order=True) if "is_pool" not in year]


def _data_checks(reader: masking.Reader) -> Row:
    [found] = reader.rows(
        """
        select
            exists(from quality.unmapped_stage_values) as has_unmapped_stages,
            (select max(enrichment) from quality.build_info) as enrichment,
            charts_only_icu, has_notes, has_chart
        from core.source_coverage
        """
    )
    tables = (
        "select table_name, file_name is null as is_absent, rows_read, rows_dropped from quality.build_info order by 1"
    )
    dropped = "select replace(table_name || ': ' || drop_reason, '_', ' ') as name, row_count from quality.dropped_rows"
    return found | {"tables": reader.rows(tables), "dropped": reader.groups(dropped, "row_count", "other reasons")}
