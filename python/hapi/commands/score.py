import argparse

from hapi.commands.options import add_db_option, path, whole_number

HELP = "rank the patients in hospital with a saved risk model"
ROWS_SHOWN = 10


def define(parser: argparse.ArgumentParser) -> None:
    parser.description = "Write a worklist of calibrated risks and their reasons. A research tool."
    parser.add_argument("model", type=path, metavar="MODEL", help="a risk study's run folder, or its model.zip")
    add_db_option(parser)
    when = parser.add_mutually_exclusive_group()
    when.add_argument("--as-of", metavar="TIME", help="the hospital's local time, as '2024-03-05 07:00' (default: now)")
    when.add_argument(
        "--hours-after-admission",
        type=whole_number(minimum=1),
        metavar="H",
        help="score each stay at its own time instead, as suits MIMIC's shifted dates",
    )
    parser.add_argument(
        "--out", type=path, metavar="FILE", help="a DuckDB file of scores (default: NAME.scores.duckdb, beside --db)"
    )
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> None:
    from hapi.scoring.worklist import REASONS, score

    worklist = score(
        arguments.model,
        db=arguments.db,
        as_of=arguments.as_of,
        hours_after_admission=arguments.hours_after_admission,
        out=arguments.out,
    )
    rows, first = worklist.rows, worklist.rows.iloc[0]
    marks = " [PROXY]" * bool(first["is_proxy"]) + " [SYNTHETIC]" * bool(first["is_synthetic"])
    print(f"Risk of {first['outcome']}, as of {first['requested']}{marks}\n")
    for _, row in rows.dropna(subset="risk").head(ROWS_SHOWN).iterrows():
        caution = f"  ({row['remark']})" if isinstance(row["remark"], str) else ""
        print(f"{row['rank']:>3}  {row['hadm_id']}  {row['risk']:6.1%}  {'; '.join(row[REASONS].dropna())}{caution}")
    print(f"\n{len(rows):,} in hospital, {rows['risk'].count():,} scored, {rows['is_flagged'].sum():,} flagged.")
    for remark, count in rows["remark"].value_counts().items():
        print(f"  {count:,}: {remark}")
    for note in worklist.notes:
        print(f"- {note}")
    print(f"\nThe whole list is the view `worklist` in {worklist.file}")
