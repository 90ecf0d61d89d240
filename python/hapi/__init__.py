"""Hospital-acquired pressure injury labels from hospital records."""
