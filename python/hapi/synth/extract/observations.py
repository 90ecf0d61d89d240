"""observations: vital signs, scales and labs under the layout's own names."""

import polars as pl

from hapi.synth.extract.stays import Records
from hapi.synth.frames import number_text
from hapi.synth.mimic_iii import chart_items as items
from hapi.synth.mimic_iii import labs
from hapi.synth.patients.cohort import Cohort

# An empty unit is the observation's usual one.
NAMED_ITEMS: list[tuple[tuple[int, ...], str, str | None]] = [
    *((pair, name.replace("spo2", "oxygen_saturation"), None) for name, (pair, _) in items.VITALS.items()),
    *((pair, name, "mmHg") for name, pair in [*items.CUFF_PRESSURES.items(), *items.ARTERIAL_PRESSURES.items()]),
    (items.FAHRENHEIT[0], "temperature", "F"),
    (items.CELSIUS[0], "temperature", "C"),
    (items.ADMISSION_WEIGHT[0] + items.DAILY_WEIGHT[0], "weight", "kg"),
    (items.HEIGHT_INCHES[0], "height", "in"),
    ((items.METAVISION_WEIGHT_LOSS,), "weight_loss", None),
    *((scale[0], name, None) for name, scale in (items.BRADEN | items.GCS | items.CARE).items()),
    (items.TURNS_ALONE[0], "turning", None),
    (items.VENTILATOR_MODE[0], "ventilator_mode", None),
    (items.DIET[0], "diet", None),
    (items.RHYTHM[0], "heart_rhythm", None),
    *(((test[0],), name, None) for _, panel in labs.PANELS for name, test in panel.items()),
]
NAMES = pl.DataFrame(
    [(item, name, unit) for ids, name, unit in NAMED_ITEMS for item in ids],
    schema={"ITEMID": pl.Int64, "name": pl.String, "unit": pl.String},
    orient="row",
)
# CareVue charts the Braden scale in words alone.
BRADEN_SCORES = {
    f"{name} {words}": float(score)
    for name, (_, carevue, _) in items.BRADEN.items()
    for score, words in enumerate(carevue.split("|"), 1)
}


def observations(_: Cohort, records: Records) -> pl.DataFrame:
    shared = ["HADM_ID", "ITEMID", "CHARTTIME", "VALUE", "VALUENUM"]
    tables = [records["CHARTEVENTS"].select(*shared, "STORETIME"), records["LABEVENTS"].select(shared)]
    rows = pl.concat(tables, how="diagonal_relaxed").join(NAMES, on="ITEMID", maintain_order="left")
    scores = (rows["name"] + " " + rows["VALUE"]).replace_strict(BRADEN_SCORES, default=None)
    charted = rows.select(
        hadm_id="HADM_ID",
        observed_at="CHARTTIME",
        recorded_at="STORETIME",
        name="name",
        value=pl.coalesce(number_text(rows["VALUENUM"].fill_null(scores)), "VALUE"),
        unit="unit",
    )
    return pl.concat([charted, records["ward"]], how="diagonal_relaxed")
