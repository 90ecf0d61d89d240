"""The `hospital` layout. It holds the same records as the MIMIC-III layout, so the two can be compared."""
