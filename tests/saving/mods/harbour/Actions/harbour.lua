return {
  { ID = "nap", HOURS = 5, EFFECTS = { { SLEEP = true, TRIGGER = "DURATION" } } },
  {
    ID = "haul",
    HOURS = 3,
    COOLDOWN = 30,
    EFFECTS = {
      { KNOWLEDGE = "knots", AMOUNT = 4, TRIGGER = "DURATION" },
      { STAT = "grip", AMOUNT = 2 },
      { STAT = "energy", AMOUNT = -30, CHANCE = 0.5 },
    },
  },
  { ID = "hail", EFFECTS = { { SCENE = "harbour/tide" } } },
}
