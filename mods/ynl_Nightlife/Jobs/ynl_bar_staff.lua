return {
	ID = "ynl_bar_staff", NAME = "Bar staff at the Late Heron", APPLY = "ynl_trial_shift",
	START = 15, SHIFT = 8, DAYS = { "Tue", "Wed", "Thu", "Fri", "Sat" },
	LEARNS = { "ynl_bar_work", "ynl_mixology" },
	EFFECTS = { { STAT = "energy", AMOUNT = -5, TRIGGER = "DURATION" } },
	RANKS = {
		{ NAME = "Glass collector", PAY = 45 },
		{ NAME = "Bartender", PAY = 70, REQUIRES = { "ynl_bar_work" }, SHIFTS = 5 },
		{ NAME = "Cocktail bartender", PAY = 100, REQUIRES = { "ynl_bar_work:50", "ynl_mixology" }, SHIFTS = 5 },
		{ NAME = "Head bartender", PAY = 150, REQUIRES = { "ynl_bar_work:75", "ynl_cocktail_list" }, SHIFTS = 10 },
	},
}
