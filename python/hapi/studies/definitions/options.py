"""The command's options. `hapi --help` imports this, so it uses the standard library only."""

import argparse
from numbers import Integral

from hapi.commands.options import path, whole_number
from hapi.errors import HapiError

HELP = "find which definition's labels train the better classifier"

CLASSIFIER_NAMES = ("boosting", "network", "logistic", "svm", "tree", "forest", "adaboost", "mlp")
DEFAULT_CLASSIFIERS = ("boosting", "network")
TEST_SETS = 10
JOBS = 2


def define(parser: argparse.ArgumentParser) -> None:
    parser.description = "Train classifiers on the notes with each definition's labels, and test all on the same stays."
    parser.add_argument(
        "--definitions",
        nargs="+",
        metavar="VIEW",
        help="label views, such as ehapi_v1; the terminal compares the first with the rest "
        "(default: all that have enough cases)",
    )
    parser.add_argument(
        "--classifiers",
        nargs="+",
        default=DEFAULT_CLASSIFIERS,
        metavar="NAME",
        help=f"any of {', '.join(CLASSIFIER_NAMES)} (default: {' '.join(DEFAULT_CLASSIFIERS)})",
    )
    reviews = parser.add_mutually_exclusive_group()
    reviews.add_argument(
        "--reviews", type=path, metavar="FILE", help="nurse-reviewed stays (hadm_id,label) to add to the test sets"
    )
    reviews.add_argument(
        "--simulated-reviews",
        type=path,
        metavar="FOLDER",
        help="on synthetic data, let the truth in the folder that `hapi synth` wrote stand in for reviews",
    )
    parser.add_argument("--equal-cases", action="store_true", help="train every definition on equally many cases")
    parser.add_argument(
        "--test-sets", type=whole_number(minimum=2), default=TEST_SETS, metavar="N", help="(default: %(default)s)"
    )
    parser.add_argument(
        "--jobs",
        type=whole_number(minimum=1),
        default=JOBS,
        metavar="N",
        help="fits to run at once; more take more memory and give the same results (default: %(default)s)",
    )
    parser.set_defaults(run=_run)


def checked_number(name: str, value: object, minimum: int) -> int:
    """For options that come from Python, where they may be NumPy's integers."""
    if not isinstance(value, Integral) or int(value) < minimum:
        raise HapiError(f"{name} must be a whole number, {minimum} or more.")
    return int(value)


def _run(arguments: argparse.Namespace) -> None:
    from hapi.studies.definitions.study import study_definitions
    from hapi.studies.definitions.summary import print_summary

    options = {name: value for name, value in vars(arguments).items() if name not in ("command", "study", "run")}
    print_summary(study_definitions(**options))
