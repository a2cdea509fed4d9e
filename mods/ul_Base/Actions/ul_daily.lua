return {
	{
		ID = "study", NAME = "Study", HOURS = 1, MIN_HOURS = 1, MAX_HOURS = 8,
		EFFECTS = { { KNOWLEDGE = "$target", AMOUNT = 1, TRIGGER = "DURATION" } },
	},
	{
		ID = "sleep", NAME = "Sleep", HOURS = 8, MIN_HOURS = 1, MAX_HOURS = 12,
		EFFECTS = {
			{ STAT = "energy", AMOUNT = 10, TRIGGER = "DURATION" },
			{ SLEEP = true, TRIGGER = "DURATION" },
		},
	},
	{
		ID = "eat", NAME = "Eat", HOURS = 0.5,
		EFFECTS = { { STAT = "energy", AMOUNT = 10 } },
	},
	{
		ID = "ul_cram", NAME = "Rent a library desk for five days", HOURS = 120,
		CONDITIONS = { { TYPE = "STAT", STAT = "money", MIN = 50 } },
		EFFECTS = {
			{ STAT = "money", AMOUNT = -50, TRIGGER = "START" },
			{ KNOWLEDGE = "$target", AMOUNT = 40 },
		},
	},
}
