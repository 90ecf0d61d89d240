import argparse
from collections.abc import Callable

from hapi.commands.options import add_db_option, path, whole_number
from hapi.studies.definitions import options as definitions
from hapi.studies.risk import options as risk

HELP = "train and compare classifiers"

# Each study's one-line help, and the function that adds its own options and sets `run`.
STUDIES: dict[str, tuple[str, Callable[[argparse.ArgumentParser], None]]] = {
    "definitions": (definitions.HELP, definitions.define),
    **risk.STUDIES,
}


def define(parser: argparse.ArgumentParser) -> None:
    parser.description = "Run a study on a built database. If it is stopped, the same command takes it up again."
    studies = parser.add_subparsers(dest="study", metavar="STUDY", required=True)
    for name, (summary, define_study) in STUDIES.items():
        study = studies.add_parser(name, help=summary)
        add_db_option(study)
        study.add_argument(
            "--out", type=path, metavar="FOLDER", help="the run folder (default: one in runs/, beside the database)"
        )
        study.add_argument(
            "--seed",
            type=whole_number(minimum=0),
            default=0,
            metavar="S",
            help="the same seed gives the same results (default: %(default)s)",
        )
        define_study(study)
