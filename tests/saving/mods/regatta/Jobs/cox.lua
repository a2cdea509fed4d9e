return { LEARNS = { "rowing" }, RANKS = { { NAME = "Cox", PAY = 3 } } }
