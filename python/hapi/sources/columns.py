"""Matches a file's header to the columns that a table needs."""

import re
from collections.abc import Sequence

from hapi.errors import HapiError
from hapi.sources.tables import SourceTable


def column_positions(header: Sequence[str], table: SourceTable) -> dict[str, int]:
    """The place in the header of each of the table's columns that the file has."""
    names = [as_column_name(name) for name in header]
    if missing := [column for column in table.required_columns if column not in names]:
        # The header is not quoted back: in a file that has none, it would be patient data.
        raise HapiError(
            f"its header has no column {', '.join(missing)}. "
            f"Export the table again with these columns: {', '.join(table.required_columns)}."
        )
    if repeated := [column for column in table.columns if names.count(column) > 1]:
        raise HapiError(f"its header has the column {', '.join(repeated)} twice. Remove or rename one.")
    return {column: names.index(column) for column in table.columns if column in names}


def as_column_name(text: str) -> str:
    """A heading such as "Wound ID" names the column wound_id."""
    return re.sub(r"[\s-]+", "_", text.strip().lower())
