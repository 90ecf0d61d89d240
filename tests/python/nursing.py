"""Altered copies of the shared builds, for the tests of the quality views, pages, workbooks and exports."""

import shutil

import duckdb
from building import Build

from hapi.cli import main

SCRIPT = "<script>alert(1)</script>"
FORMULA = "=1+1"
NOTE = f"{FORMULA} {SCRIPT} \x1b[2J [bold]Zebedee[/bold] has a bedsore"


def altered(build, folder, sql):
    copy = folder / f"altered-{build.db.name}"
    shutil.copy(build.db, copy)
    with duckdb.connect(copy) as connection:
        connection.execute(sql)
    return Build(copy, 0, "")


def with_awkward_text(hospital_build, folder):
    """Every stay is on a unit whose name is code, and every snippet is NOTE."""
    return altered(
        hospital_build,
        folder,
        f"""
        delete from staging.stg_unit_stays;
        insert into staging.stg_unit_stays by name
        select hadm_id, admitted_at as entered_at, if(hadm_id::int % 2 = 0, '{SCRIPT}', '{FORMULA}') as unit
        from core.stays;
        update evidence.term_mentions set snippet = '{NOTE}';
        update evidence.keyword_matches set snippet = '{NOTE}';
        """,
    )


def hapi(*arguments):
    return main([str(argument) for argument in arguments])
