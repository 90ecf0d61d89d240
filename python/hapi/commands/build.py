import argparse

from hapi.commands.options import add_db_option, add_source_options

HELP = "build the labels, and replace the database only if that succeeds"


def define(parser: argparse.ArgumentParser) -> None:
    parser.description = "Run `dbt build` into a new file, and put it in the database's place when it has finished."
    add_source_options(parser)
    add_db_option(parser)
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> None:
    from hapi.publishing import build

    print(f"Built {build(arguments.data, arguments.source, arguments.db)}")
