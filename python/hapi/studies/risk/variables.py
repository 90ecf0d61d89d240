"""What each input of a model means in a build."""

import math
from dataclasses import dataclass, field

import duckdb
from duckdb import DuckDBPyConnection

from hapi.errors import HapiError

NO_OR_YES = {"0": "no", "1": "yes"}


@dataclass(frozen=True)
class Variable:
    label: str
    unit: str = ""
    # The words for its values, by their number as text, as JSON stores it.
    words: dict[str, str] = field(default_factory=dict)
    is_category: bool = False

    def stated(self, value: float) -> str:
        if math.isnan(value):
            return f"{self.label}: not known"
        return f"{self.label}: {self.words.get(f'{value:g}', f'{round(value, 1):g} {self.unit}'.strip())}"


# The columns of the feature functions that are not observations.
DERIVED = {
    "male": Variable("Sex", words={"0": "female", "1": "male"}),
    "age": Variable("Age", "years"),
    "days_in_hospital": Variable("Time in hospital", "days"),
    "surgery_hours": Variable("Surgery", "h"),
    "worst_stage": Variable("Worst stage so far", words={"0": "none", "3": "3 or DTI", "5": "unstageable"}),
    "total_a": Variable("Nursing needs part A"),
    "total_b": Variable("Nursing needs part B"),
    "total_ab": Variable("Nursing needs parts A and B"),
    "vasopressor": Variable("Vasopressor in the last 24 h", words=NO_OR_YES),
    "sedative": Variable("Sedative in the last 24 h", words=NO_OR_YES),
    "paralytic": Variable("Paralytic in the last 24 h", words=NO_OR_YES),
    "steroid": Variable("Steroid in the last 24 h", words=NO_OR_YES),
    "ventilator": Variable("Ventilator in the last 24 h", words=NO_OR_YES),
}


@dataclass(frozen=True)
class Features:
    version: int
    uses_proxies: bool
    variables: dict[str, Variable]

    @staticmethod
    def of(connection: DuckDBPyConnection) -> "Features":
        try:
            [(version, uses_proxies)] = connection.sql(
                "select version, uses_proxies from features.feature_version, core.source_coverage"
            ).fetchall()
        except duckdb.CatalogException:
            raise HapiError("This database was built before hapi had risk features. Run `hapi build`.") from None
        variables = {
            name: Variable(label, unit or "", {"0": "other"} if kind == "text" else {}, kind == "text")
            for name, label, unit, kind in connection.sql(
                "select name, meaning, unit, kind from seeds.observation_names"
            ).fetchall()
        }
        for name, number, meaning in connection.sql(
            "select name, number, min(meaning) from seeds.observation_words "
            "where name in (select name from seeds.observation_names) group by all order by all"
        ).fetchall():
            variables[name].words[str(number)] = meaning.lower()
        return Features(version, uses_proxies, variables | DERIVED)


def series_variables(connection: DuckDBPyConnection) -> list[str]:
    found = connection.sql("select name from seeds.observation_names where is_in_series or name = 'bmi' order by name")
    return [name for (name,) in found.fetchall()]
