"""The label views that a build has, by names such as ehapi_v1."""

from collections.abc import Sequence

import duckdb

from hapi.errors import HapiError


def label_views(connection: duckdb.DuckDBPyConnection) -> list[str]:
    found = connection.sql(
        """
        select definition || '_v' || version
        from (select distinct definition, version from labels.all_labels)
        left join seeds.definitions using (definition, version)
        order by display_order nulls last, definition, version
        """
    )
    return [name for (name,) in found.fetchall()]


def chosen_views(names: Sequence[str], views: Sequence[str]) -> list[str]:
    wanted = list(dict.fromkeys(name.strip().lower().removeprefix("labels.") for name in names))
    if unknown := [name for name in wanted if name not in views]:
        raise HapiError(f"There is no label view {', '.join(unknown)}. Choose from: {', '.join(views)}.")
    return wanted
