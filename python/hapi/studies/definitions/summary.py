"""A run's main results, in the terminal."""

import math
import sys

import pandas as pd

from hapi.studies.runs import Run
from hapi.studies.terminal import print_ending, print_table, with_interval

WORDS_SHOWN = 8


def print_summary(run: Run) -> None:
    predictions = run.table("predictions")
    test_set = predictions[predictions["test_set"] == 1].drop_duplicates("hadm_id")
    sizes = test_set.groupby("label_source")["label"].agg(stays="size", cases="sum").reset_index()
    print_table(run, f"Each of the {run.settings['test_sets']} test sets", sizes)
    for source, metrics in run.table("metrics").groupby("label_source", sort=False):
        print_table(run, f"Mean over the test sets (95% interval), {source} stays", _side_by_side(metrics))
    if len(run.settings["definitions"]) > 1:
        _print_comparisons(run)
    _print_cross_definition(run)
    # The words come from notes, so they are for a person at a terminal and never for a log.
    if sys.stdout.isatty():
        words = run.table("leading_words").query(f"rank <= {WORDS_SHOWN}")
        lists = words.groupby(["definition", "classifier"], sort=False)["word"].agg(", ".join)
        print_table(run, "Leading words", lists.reset_index(name="words"))
    else:
        print("\nThe leading words come from notes, so they are only in leading_words.csv.")
    print_ending(run)


def _side_by_side(metrics: pd.DataFrame) -> pd.DataFrame:
    auprc, auroc = (metrics[metrics["metric"] == name] for name in ("auprc", "auroc"))
    table = auprc[["definition", "classifier"]].assign(AUPRC=with_interval(auprc, 2), SD=auprc["sd"])
    table = table.assign(AUROC=with_interval(auroc, 2), **{"SD ": auroc["sd"].to_numpy()})
    return table.replace("document_length", "length")


def _print_comparisons(run: Run) -> None:
    first = run.settings["definitions"][0]
    every = run.table("comparisons")
    for metric, rows in every[(every["definition"] == first) & (every["label_source"] == "all")].groupby("metric"):
        table = rows[["other", "classifier"]].assign(
            difference=with_interval(rows),
            **{"t test": rows["t_test_p"].map(_p_value), "bootstrap": rows["bootstrap_p"].map(_p_value)},
        )
        print_table(run, f"Is {first} better in {str(metric).upper()}? One-sided p values", table)


def _print_cross_definition(run: Run) -> None:
    rows = run.table("cross_definition").query("metric == 'auprc'")
    for classifier, part in rows.groupby("classifier", sort=False):
        table = part.pivot_table("value", "definition", "tested_on", sort=False).reset_index(names="trained on")
        print_table(run, f"AUPRC of {classifier} on held-out patients, by each definition's labels", table)
    print("\nTheir intervals are in cross_definition.csv.")


def _p_value(value: float) -> str:
    return "-" if math.isnan(value) else "<0.001" if value < 0.001 else f"{value:.3f}"
