"""skin_assessments: each charted stage on one row with its wound's site and type."""

import polars as pl

from hapi.synth.extract.stays import Records
from hapi.synth.mimic_iii import skin_chart
from hapi.synth.patients.cohort import Cohort

SLOT_ITEMS = pl.DataFrame(
    [
        (item, slot[0], field)
        for slot in (*skin_chart.CAREVUE_SLOTS, *skin_chart.METAVISION_SLOTS)
        for item, field in zip(slot, ("stage", "site", "wound_type"), strict=False)
    ],
    schema=["ITEMID", "slot", "field"],
    orient="row",
)
STAGE_OF_VALUE = {value: stage for stage, values in skin_chart.CAREVUE_STAGES.items() for value in values} | {
    value: stage for stage, value in skin_chart.METAVISION_STAGES.items()
}


def skin_assessments(_: Cohort, records: Records) -> pl.DataFrame:
    entries = records["CHARTEVENTS"].join(SLOT_ITEMS, on="ITEMID", maintain_order="left")
    wound = ["ICUSTAY_ID", "slot"]

    def first(field: str) -> pl.Expr:
        return pl.col("VALUE").filter(pl.col("field") == field).first()

    return (
        entries.with_columns(site=first("site").over(wound), wound_type=first("wound_type").over(*wound, "CHARTTIME"))
        .filter(field="stage")
        .select(
            hadm_id="HADM_ID",
            assessed_at="CHARTTIME",
            recorded_at="STORETIME",
            stage=pl.col("VALUE").replace_strict(STAGE_OF_VALUE),
            # Unlike a slot, a wound keeps its id from one unit to the next.
            wound_id=pl.col("site").fill_null("").rank("dense").over("HADM_ID"),
            site="site",
            wound_type="wound_type",
        )
    )
