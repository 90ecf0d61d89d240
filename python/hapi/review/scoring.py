"""`hapi review score`: prints the results, and writes them and the reviewed labels."""

from collections.abc import Sequence
from dataclasses import astuple, fields
from pathlib import Path

from hapi.output import SYNTHETIC_NOTICE, printable
from hapi.review.accuracy import MEASURES, Accuracy, accuracies, agreements, answered_by_stratum, majority
from hapi.review.folder import read_reviewers, write_table
from hapi.review.sample import read_sample
from hapi.terminal import console, table


def score(folder: Path, workbooks: Sequence[Path]) -> None:
    sample = read_sample(folder)
    reviewers = read_reviewers(folder, sample, workbooks)
    answers, split = majority(reviewers)
    answered = answered_by_stratum(sample, answers)
    show = console().print
    if sample.is_synthetic:
        show(SYNTHETIC_NOTICE, style="yellow")
    for name, theirs in reviewers.items():
        show(printable(f"{name} answered yes or no for {len(theirs)} of {len(sample.items)} stays."))
    for pair in agreements(reviewers):
        kappa = "undefined" if pair.kappa is None else f"{pair.kappa:.2f}"
        names = printable(" and ".join(pair.reviewers))
        show(f"{names} agree on {pair.share:.0%} of {pair.stays} stays; Cohen's kappa is {kappa}.")
    if split:
        show(f"Evenly split, and left out until the reviewers agree or another answers: {', '.join(split)}.")

    strata = table("Stratum", "Stays", "Drawn", "Settled", "Weight")
    for stratum in sample.strata:
        drawn, settled = sum(item.stratum == stratum.name for item in sample.items), answered[stratum.name]
        weight = f"{stratum.stays / settled:.1f}" if settled else "-"
        strata.add_row(stratum.name, f"{stratum.stays:,}", str(drawn), str(settled), weight)
    show("", strata, "")

    if unknown := [stratum.name for stratum in sample.strata if not answered[stratum.name]]:
        show(f"Accuracy cannot be estimated until a stay is settled in each of: {'; '.join(unknown)}.")
    else:
        found = accuracies(sample, answers)
        cells = {
            (each.definition, each.measure): f"{each.value:.1%} ({each.low:.1%} to {each.high:.1%})" for each in found
        }
        results = table("Definition", "Sensitivity", "Specificity", "PPV")
        for view in sample.definitions:
            results.add_row(view, *(cells.get((view, measure), "-") for measure in MEASURES))
        show(
            results, "Weighted for the sampling, among the stays that each definition does not exclude; 95% intervals."
        )
        if len(answers) < len(sample.items):
            show("Unsettled stays are taken to be like the others of their stratum, which flatters if they are harder.")
        header = [field.name for field in fields(Accuracy)]
        print(f"Wrote {write_table(folder, 'accuracy', header, [astuple(each) for each in found], sample)}")
    if answers:
        labels = sorted((item.hadm_id, answers[item.code]) for item in sample.items if item.code in answers)
        path = write_table(folder, "reviews", ["hadm_id", "label"], labels, sample)
        print(f"Wrote {path}, for `hapi study definitions --reviews`.")
