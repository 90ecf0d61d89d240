import argparse

from hapi.commands.options import add_db_option, path

HELP = "make a database of a build that was exported from Spark"


def define(parser: argparse.ArgumentParser) -> None:
    parser.description = "Load what `dbt run-operation export_build` wrote, for the other commands to read."
    parser.add_argument("folder", type=path, metavar="FOLDER", help="the export, on this machine")
    add_db_option(parser)
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> None:
    from hapi.importing import import_build

    print(f"Built {import_build(arguments.folder.expanduser(), arguments.db)}")
