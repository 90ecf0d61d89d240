"""The `hapi` command. A subcommand imports its libraries only when it runs, so `--help` is instant."""

import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from hapi.synth.settings import PREVALENCES, VOLUMES, Settings


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        arguments.run(arguments)
    except OSError as error:
        print(f"hapi {arguments.command}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(f"hapi {arguments.command}: interrupted", file=sys.stderr)
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="hapi", description="Hospital-acquired pressure injury labels from hospital records."
    )
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    _define_synth(commands.add_parser("synth", help="write a synthetic hospital in MIMIC-III's layout"))
    return parser


def _define_synth(parser: argparse.ArgumentParser) -> None:
    defaults = Settings()
    parser.description = "Simulate patients and write their records in MIMIC-III's layout, with the truth."
    parser.add_argument(
        "folder", type=Path, metavar="FOLDER", help="a new or empty folder, or one that this command wrote"
    )
    parser.add_argument(
        "--stays",
        type=_whole_number(minimum=1),
        default=defaults.stays,
        metavar="N",
        help="hospital stays to write (default: %(default)s)",
    )
    parser.add_argument(
        "--seed",
        type=_whole_number(minimum=0),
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
    parser.set_defaults(run=_run_synth)


def _run_synth(arguments: argparse.Namespace) -> None:
    from hapi.synth.command import synthesise_with_progress

    settings = Settings(
        arguments.stays, arguments.seed, PREVALENCES[arguments.prevalence], VOLUMES[arguments.volume]
    )
    synthesise_with_progress(arguments.folder, settings)


def _whole_number(minimum: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or int(text) < minimum:
            raise argparse.ArgumentTypeError(f"expected a whole number of {minimum} or more, not {text!r}")
        return int(text)

    return parse
