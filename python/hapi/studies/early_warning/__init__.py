"""`hapi study early-warning`: the daily risk of a pressure injury in the next 72 hours."""
