"""Document simulated patients as MIMIC-III would, with its gaps and mistakes."""
