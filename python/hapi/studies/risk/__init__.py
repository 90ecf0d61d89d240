"""What the three risk studies and `hapi score` share."""
