"""Choices that every command shares."""

# The label view that a command reads when it needs one definition.
DEFAULT_DEFINITION = "ehapi_v2"
