"""`hapi study nursing-needs` (Nakamura and colleagues, 2015)."""
