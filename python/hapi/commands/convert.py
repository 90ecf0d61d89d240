import argparse

from hapi.commands.options import add_source_options, path

HELP = "write the source files as Parquet, for Spark"


def define(parser: argparse.ArgumentParser) -> None:
    parser.description = "Check the source files as a build does, and write the columns that hapi reads as Parquet."
    parser.add_argument("folder", type=path, metavar="FOLDER", help="a new folder")
    add_source_options(parser)
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> None:
    from hapi.converting import convert

    for name, count in convert(arguments.folder.expanduser(), arguments.data, arguments.source).items():
        print(f"{arguments.folder / name}: {count:,} rows")
