"""`hapi score`: a saved risk model ranks the patients who are in hospital."""
