"""Puts invented stays into a copy of a build, below the views, so that the features can be tried without dbt."""

import shutil
from datetime import datetime, timedelta

import duckdb

ADMITTED_AT = datetime(2030, 1, 10, 8)


def at(hours):
    return None if hours is None else ADMITTED_AT + timedelta(hours=hours)


class Chart:
    """Times are hours after ADMITTED_AT. The copy has another name than the build, as a published database has."""

    def __init__(self, build, folder):
        self.db = shutil.copy(build.db, folder / "renamed.duckdb")
        self.connection = duckdb.connect(self.db, config={"threads": 1})
        self.is_hospital = self.rows("select not uses_proxies from core.source_coverage")[0][0]
        self._stays = 900_000

    def rows(self, sql, *parameters):
        return self.connection.execute(sql, parameters).fetchall()

    def add(self, table, **values):
        self.rows(
            f"insert into {table} ({', '.join(values)}) values ({', '.join('?' * len(values))})", *values.values()
        )

    def stay(self, admitted=0, discharged=None, **facts):
        self._stays += 1
        stay = str(self._stays) if self.is_hospital else self._stays
        defaults = {"subject_id": stay, "age": 70, "sex": "F"}
        self.add("core.stays", hadm_id=stay, admitted_at=at(admitted), discharged_at=at(discharged), **defaults | facts)
        return stay

    def observe(self, stay, hours=1, stored=None, **values):
        """By name in a hospital's extract, and as item_220045 in MIMIC."""
        for name, value in values.items():
            row = {"hadm_id": stay, "value_text": str(value), "value_number": None if isinstance(value, str) else value}
            if self.is_hospital:
                timed = {"observed_at": at(hours), "recorded_at": at(stored)}
                self.add("staging.stg_observations", name=name, unit_key="", **row, **timed)
            else:
                timed = {"charted_at": at(hours), "stored_at": at(stored)}
                self.add("staging.stg_chartevents", item_id=int(name.removeprefix("item_")), **row, **timed)
        return stay

    def features(self, function, columns, stays, hours=24, where="true"):
        """One row for each stay, in their order."""
        times = [{"place": place, "hadm_id": stay, "predict_at": at(hours)} for place, stay in enumerate(stays)]
        self.rows("create or replace temp table times as select unnest(?, recursive := true)", times)
        return self.rows(
            f"select {columns} from times left join (from features.{function}('times') where {where}) "
            "using (hadm_id, predict_at) order by place"
        )

    def charted(self, function, columns, cases, where="true"):
        """The features of a new stay for each dictionary of observations."""
        return self.features(function, columns, [self.observe(self.stay(), **case) for case in cases], where=where)
