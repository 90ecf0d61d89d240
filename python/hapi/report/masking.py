"""The report's only way to the database.

Hiding small counts alone is not enough, since a total less the other rows gives them back. So every count is rounded
as it is read, and rates, intervals, bars and the order of rows are all worked out from the rounded counts. The page
cannot give away what it never had.

The mask covers 0 to 12, not 1 to 10. A rounded total can at worst push a masked count to an end of that range, and
neither end is a count that must be kept secret.
"""

from dataclasses import dataclass
from numbers import Number

import duckdb

from hapi.queries import Row, rows

STEP = 5
SMALLEST_SHOWN = 13


@dataclass(frozen=True)
class Count:
    # 0 if it is masked.
    value: float
    # The range in which the exact count lies.
    least: float
    most: float
    is_masked: bool = False

    def __str__(self) -> str:
        return f"<{SMALLEST_SHOWN}" if self.is_masked else f"{self.value:,.0f}"


def rounded(number: float) -> Count:
    if number < SMALLEST_SHOWN:
        return Count(0, 0, SMALLEST_SHOWN - 1, is_masked=True)
    value = STEP * round(number / STEP)
    return Count(value, value - STEP // 2, value + STEP // 2)


def exact(number: float) -> Count:
    return Count(number, number, number)


class Reader:
    """Every number that a query gives is taken for a count. Queries must not order or filter by one."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, is_masked: bool) -> None:
        self.is_masked = is_masked
        self._connection = connection

    def keep(self, name: str, sql: str) -> None:
        """Works a view out once, in memory, for several queries."""
        self._connection.execute(f"create temp table {name} as {sql}")

    def rows(self, sql: str) -> list[Row]:
        """For rows that are there whatever the counts are: a row that is there only if it is not 0 says too much."""
        return [self._counted(row) for row in rows(self._connection, sql)]

    def groups(self, sql: str, size: str, rest: str, most: int | None = None, in_order: bool = False) -> list[Row]:
        """For rows that the data name. Those whose `size` is masked, or past the `most` largest, become one row.

        That row has `rest` for its `name`, and is left out if its own size is masked, as it would be if it were 0.
        """
        found = [(self._counted(row), row) for row in rows(self._connection, sql)]
        if not in_order:
            found.sort(key=lambda pair: (-pair[0][size].value, pair[0]["name"]))
        shown = [counted for counted, _ in found if not counted[size].is_masked][:most]
        others = [row for counted, row in found if counted not in shown]
        if not others:
            return shown
        sums = {column: [row[column] for row in others if _is_number(row[column])] for column in others[0]}
        pool = self._counted({column: sum(values) if values else None for column, values in sums.items()})
        return shown if pool[size].is_masked else [*shown, pool | {"name": rest, "is_pool": True}]

    def _counted(self, row: Row) -> Row:
        count = rounded if self.is_masked else exact
        return {column: count(float(value)) if _is_number(value) else value for column, value in row.items()}


def _is_number(value: object) -> bool:
    return isinstance(value, Number) and not isinstance(value, bool)
