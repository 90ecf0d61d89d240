import argparse
from pathlib import Path

from hapi.commands.options import whole_number
from hapi.synth.settings import PREVALENCES, VOLUMES, Settings

HELP = "write a synthetic hospital"


def define(parser: argparse.ArgumentParser) -> None:
    defaults = Settings()
    parser.description = "Simulate patients and write their records, with the truth."
    parser.add_argument(
        "folder", type=Path, metavar="FOLDER", help="a new or empty folder, or one that this command wrote"
    )
    parser.add_argument(
        "--stays",
        type=whole_number(minimum=1),
        default=defaults.stays,
        metavar="N",
        help="hospital stays to write (default: %(default)s)",
    )
    parser.add_argument(
        "--seed",
        type=whole_number(minimum=0),
        default=defaults.seed,
        metavar="S",
        help="the same seed gives the same files (default: %(default)s)",
    )
    parser.add_argument(
        "--prevalence",
        choices=PREVALENCES,
        default=defaults.prevalence.name,
        help="how common pressure injuries and malnutrition are (default: %(default)s)",
    )
    parser.add_argument(
        "--volume",
        choices=VOLUMES,
        default=defaults.volume.name,
        help="how much is charted for each stay; full is as much as in MIMIC-III (default: %(default)s)",
    )
    parser.add_argument(
        "--source",
        choices=["mimic_iii", "hospital"],
        default=defaults.source,
        help="the layout of the files (default: %(default)s)",
    )
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> None:
    from hapi.synth.command import synthesise_with_progress

    settings = Settings(
        arguments.stays, arguments.seed, PREVALENCES[arguments.prevalence], VOLUMES[arguments.volume], arguments.source
    )
    synthesise_with_progress(arguments.folder, settings)
