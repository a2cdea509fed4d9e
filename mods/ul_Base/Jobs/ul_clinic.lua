return {
	{
		ID = "ul_first_aider", NAME = "First aider",
		REQUIRES = { "first_aid" },
		LEARNS = { "first_aid", "ul_bedside_manner", "ul_triage", "anatomy" },
		EFFECTS = { { STAT = "energy", AMOUNT = -4, TRIGGER = "DURATION" } },
		RANKS = {
			{ NAME = "Waiting-room assistant", PAY = 50 },
			{ NAME = "First aider", PAY = 70, REQUIRES = { "first_aid:35" }, SHIFTS = 4 },
			{ NAME = "Triage lead", PAY = 95, REQUIRES = { "first_aid:50", "ul_triage" }, SHIFTS = 10 },
		},
	},
	{
		ID = "doctor", NAME = "Doctor",
		REQUIRES = { "anatomy:60" },
		LEARNS = { "anatomy", "first_aid", "ul_pharmacology" },
		EFFECTS = { { STAT = "energy", AMOUNT = -4, TRIGGER = "DURATION" } },
		RANKS = {
			{ NAME = "Junior doctor", PAY = 120 },
			{ NAME = "Consultant", PAY = 300, REQUIRES = { "degree_medicine", "anatomy:90" }, SHIFTS = 20 },
		},
	},
}
