"""`hapi review`: nurses judge a sample of stays, and the definitions are measured against them."""
