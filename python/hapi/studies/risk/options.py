"""The options of the three risk studies. `hapi --help` imports this, so it uses the standard library only."""

import argparse
from typing import Any

from hapi.defaults import DEFAULT_DEFINITION

RECALL = 0.7


def define_nursing_needs(parser: argparse.ArgumentParser) -> None:
    parser.description = "Predict pressure injury from sex, age, surgery hours and the nursing needs on admission."
    parser.add_argument(
        "--definition", default=DEFAULT_DEFINITION, metavar="VIEW", help="the label view (default: %(default)s)"
    )
    parser.set_defaults(run=_run_nursing_needs)


def define_malnutrition(parser: argparse.ArgumentParser) -> None:
    parser.description = "Predict malnutrition with a random forest on routine data, and compare it with MUST."
    parser.set_defaults(run=_run_malnutrition)


def define_early_warning(parser: argparse.ArgumentParser) -> None:
    parser.description = "Predict each day whether a pressure injury will begin or worsen in the next 72 hours."
    parser.add_argument(
        "--recall",
        type=float,
        default=RECALL,
        metavar="SHARE",
        help="alerts are set to catch this share of the days before an injury (default: %(default)s)",
    )
    parser.set_defaults(run=_run_early_warning)


STUDIES = {
    "nursing-needs": ("predict pressure injury from the nursing needs on admission", define_nursing_needs),
    "malnutrition": ("predict malnutrition, and compare with MUST", define_malnutrition),
    "early-warning": ("predict pressure injury day by day, and compare with Braden", define_early_warning),
}


def _run_nursing_needs(arguments: argparse.Namespace) -> None:
    from hapi.studies.nursing_needs.study import print_summary, study_nursing_needs

    print_summary(study_nursing_needs(**_options(arguments)))


def _run_malnutrition(arguments: argparse.Namespace) -> None:
    from hapi.studies.malnutrition.study import print_summary, study_malnutrition

    print_summary(study_malnutrition(**_options(arguments)))


def _run_early_warning(arguments: argparse.Namespace) -> None:
    from hapi.studies.early_warning.study import print_summary, study_early_warning

    print_summary(study_early_warning(**_options(arguments)))


def _options(arguments: argparse.Namespace) -> dict[str, Any]:
    return {name: value for name, value in vars(arguments).items() if name not in ("command", "study", "run")}
