class HapiError(Exception):
    """A fault that the user can mend. Its message is shown without a traceback and holds no note text."""
