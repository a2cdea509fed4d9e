return {
	NAME = "Foundry hand", APPLY = "ul_foundry",
	LEARNS = { "ul_founding", "ul_lettering", "ul_tuning" },
	EFFECTS = {
		{ STAT = "energy", AMOUNT = -5, TRIGGER = "DURATION" },
		{ STAT = "ul_brawn", AMOUNT = 0.1, TRIGGER = "DURATION" },
	},
	RANKS = {
		{ NAME = "Sweeper", PAY = 25 },
		{ NAME = "Moulder", PAY = 55, REQUIRES = { "ul_founding:50" }, SHIFTS = 10 },
		{ NAME = "Bellmaker", PAY = 110, REQUIRES = { "ul_founding:75", "ul_tuning:75" }, SHIFTS = 20 },
	},
}
