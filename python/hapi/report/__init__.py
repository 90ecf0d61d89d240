"""`hapi report`: one page to pass around. Every number on it comes through masking.py."""
