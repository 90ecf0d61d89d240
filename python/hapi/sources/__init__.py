"""Turns source files into rows of text for the staging models, which cast and rename them."""
