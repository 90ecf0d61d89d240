"""The `hospital` layout. It holds the records of the MIMIC-III layout, so the two can be compared, and a few more."""
