"""`hapi explain`: one stay's record beside each definition's verdict."""
