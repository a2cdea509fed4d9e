return {
  REQUIRES = { "knots" },
  LEARNS = { "knots", "charts" },
  RANKS = { { NAME = "Hand", PAY = 10 }, { NAME = "Bosun", PAY = 25, REQUIRES = { "charts:10" }, SHIFTS = 2 } },
}
