import argparse
from pathlib import Path

from hapi.commands.options import add_db_option, path, whole_number

HELP = "have nurses judge a sample of stays, and measure the definitions against them"

# Each part of the sample, with its default size. The paper's nurses reviewed 97 disagreements.
PARTS = {
    "disagreements": (97, "stays on which the definitions disagree"),
    "cases": (20, "stays that all the published definitions call cases"),
    "controls": (60, "stays that no definition calls a case"),
}


def define(parser: argparse.ArgumentParser) -> None:
    parser.description = "First draw a sample into workbooks. When nurses have filled them in, score them."
    steps = parser.add_subparsers(dest="step", metavar="STEP", required=True)

    draw = steps.add_parser("draw", help="draw a sample, and write a workbook for each reviewer")
    draw.add_argument("--out", type=path, default=Path("review"), metavar="FOLDER", help="default: %(default)s")
    draw.add_argument(
        "--reviewers", nargs="+", default=["reviewer-1", "reviewer-2"], metavar="NAME", help="default: two reviewers"
    )
    for name, (size, meaning) in PARTS.items():
        draw.add_argument(
            f"--{name}", type=whole_number(minimum=2), default=size, metavar="N", help=f"{meaning} (default: {size})"
        )
    draw.add_argument("--seed", type=whole_number(minimum=0), default=0, metavar="S", help="default: %(default)s")
    add_db_option(draw)
    draw.set_defaults(run=_draw)

    score = steps.add_parser("score", help="read the filled workbooks, and report agreement and accuracy")
    score.add_argument(
        "folder", type=path, nargs="?", default=Path("review"), metavar="FOLDER", help="default: %(default)s"
    )
    score.add_argument(
        "workbooks", type=path, nargs="*", metavar="WORKBOOK", help="default: every file in FOLDER/workbooks"
    )
    score.set_defaults(run=_score)


def _draw(arguments: argparse.Namespace) -> None:
    from hapi.database import connect
    from hapi.review.drawing import draw_sample
    from hapi.review.folder import write_review
    from hapi.review.sample import RECORD, WORKBOOKS
    from hapi.review.workbook import workbook_bytes

    folder = arguments.out.expanduser()
    with connect(arguments.db) as connection:
        sample = draw_sample(connection, arguments.disagreements, arguments.cases, arguments.controls, arguments.seed)
        write_review(folder, sample, workbook_bytes(connection, sample), arguments.reviewers)
    print(
        f"Drew {len(sample.items)} {'SYNTHETIC ' * sample.is_synthetic}stays. Give each reviewer their workbook from "
        f"{folder / WORKBOOKS}, and keep {RECORD} from them: it holds the verdicts.\n"
        f"Put the filled workbooks back there, and run `hapi review score {folder}`."
    )


def _score(arguments: argparse.Namespace) -> None:
    from hapi.review.scoring import score

    score(arguments.folder.expanduser(), arguments.workbooks)
