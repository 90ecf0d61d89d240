import argparse

from hapi.commands.options import add_db_option, path

HELP = "build the labels, and replace the database only if that succeeds"


def define(parser: argparse.ArgumentParser) -> None:
    parser.description = "Run `dbt build` into a new file, and put it in the database's place when it has finished."
    parser.add_argument(
        "--data", type=path, metavar="FOLDER", help="the source files (default: HAPI_DATA, or the synthetic sample)"
    )
    parser.add_argument("--source", help="mimic_iii, mimic_iv or hospital (default: HAPI_SOURCE, or mimic_iii)")
    add_db_option(parser)
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> None:
    from hapi.publishing import build

    print(f"Built {build(arguments.data, arguments.source, arguments.db)}")
