"""`hapi study definitions`: which definition's labels train the better classifier? (Sotoodeh and colleagues, 2023)"""
