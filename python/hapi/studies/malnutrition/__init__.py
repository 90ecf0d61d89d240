"""`hapi study malnutrition`: MUST-Plus (Timsina and colleagues, 2021)."""
