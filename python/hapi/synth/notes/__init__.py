"""The text of clinical notes, for any file layout."""
