return {
	{
		ID = "ynl_mix_drinks", NAME = "Mix drinks for your friends", HOURS = 2, MIN_HOURS = 1, MAX_HOURS = 6,
		CONDITIONS = {
			{ TYPE = "KNOWLEDGE", KNOWLEDGE = "ynl_bar_work", SCORE = 50, HIDES = true },
			{ TYPE = "STAT", STAT = "energy", MIN = 20 },
		},
		EFFECTS = {
			{ KNOWLEDGE = "ynl_mixology", AMOUNT = 1.5, TRIGGER = "DURATION" },
			{ STAT = "energy", AMOUNT = -5, TRIGGER = "DURATION" },
			{ STAT = "ynl_reputation", AMOUNT = 1, CHANCE = 0.5 },
		},
	},
	{
		ID = "ynl_masterclass", NAME = "Take the distillery's masterclass", HOURS = 8, COOLDOWN = 72,
		CONDITIONS = {
			{ TYPE = "KNOWLEDGE", KNOWLEDGE = "ynl_mixology", HIDES = true },
			{ TYPE = "KNOWLEDGE", KNOWLEDGE = "ynl_bar_work", SCORE = 50 },
			{ TYPE = "STAT", STAT = "money", MIN = 200 },
		},
		EFFECTS = {
			{ STAT = "money", AMOUNT = -200, TRIGGER = "START" },
			{ KNOWLEDGE = "ynl_mixology", AMOUNT = 3, TRIGGER = "DURATION" },
		},
	},
	{
		ID = "ynl_wedding_bar", NAME = "Run the bar at a wedding", HOURS = 6, COOLDOWN = 144,
		CONDITIONS = {
			{ TYPE = "JOB", JOB = "ynl_bar_staff", RANK = 2, HIDES = true },
			{ TYPE = "STAT", STAT = "energy", MIN = 40 },
		},
		EFFECTS = {
			{ KNOWLEDGE = "ynl_bar_work", AMOUNT = 1, TRIGGER = "DURATION" },
			{ STAT = "energy", AMOUNT = -6, TRIGGER = "DURATION" },
			{ STAT = "money", AMOUNT = 60 },
			{ STAT = "money", AMOUNT = 50, CHANCE = 0.3 }, -- the bride's father tips
		},
	},
	{
		ID = "ynl_work_door", NAME = "Work the door with Bernice", HOURS = 4, COOLDOWN = 16,
		CONDITIONS = {
			{ TYPE = "QUALIFICATION", QUALIFICATION = "ynl_Nightlife/door_licence", HIDES = true },
			{ TYPE = "TIME", FROM = 20, TO = 3 },
		},
		EFFECTS = {
			{ STAT = "energy", AMOUNT = -5, TRIGGER = "DURATION" },
			{ STAT = "money", AMOUNT = 80 },
			{ STAT = "ynl_reputation", AMOUNT = 2 },
			{ STAT = "martial", AMOUNT = 2, CHANCE = 0.25 },
		},
	},
}
