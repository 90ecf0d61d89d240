"""What truly happens to the patients, whoever writes it down. Nothing here knows a file layout."""
