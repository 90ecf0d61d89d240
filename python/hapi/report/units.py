"""The units: their rates, their assessments and, for a hospital that asks, its months."""

from hapi.queries import Row, literal
from hapi.report import charts
from hapi.report.definitions import VIEW
from hapi.report.masking import Reader

CHARTED_MONTHS = 36


def units(reader: Reader, view: str) -> Row:
    counts = "select unit as name, cases, stays, charted_days from quality.unit_rates"
    reader.keep("units", f"{counts} where {VIEW} = {literal(view)}")
    reader.keep("assessments", "from quality.assessment_rates")
    charted = reader.groups("from units where charted_days is not null", "stays", "Smaller units")
    [total] = reader.rows(
        """
        select
            coalesce(sum(cases) filter (charted_days is not null), 0) as cases,
            coalesce(sum(cases) filter (charted_days is null), 0) as cases_elsewhere,
            coalesce(sum(charted_days), 0) as charted_days
        from units
        """
    )
    assessments = reader.groups(
        """
        select unit as name, stays, stays_with_skin_assessment as skin, stays_with_braden as braden
        from assessments
        """,
        "stays",
        "Smaller units",
    )
    [skin] = reader.rows("select bool_or(is_intact_skin_recorded) as is_intact_skin_recorded from assessments")
    return {"rates": charted, "total": total, "assessments": assessments, **skin} | charts.funnel(charted, total)


def control_chart(reader: Reader, view: str) -> str | None:
    """A month is a date, and its counts are small. The view is empty unless the source is a hospital's."""
    if reader.is_masked:
        return None
    months = reader.rows(
        f"from quality.monthly_rates where {VIEW} = {literal(view)} and patient_days > 0 order by month"
    )
    return charts.control_chart(months[-CHARTED_MONTHS:]) if months else None
