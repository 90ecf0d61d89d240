"""`hapi export`: the public views as files."""
