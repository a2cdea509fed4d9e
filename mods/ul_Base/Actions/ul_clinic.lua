return {
	{
		ID = "ul_see_doctor", NAME = "Talk to Dr Ferreira", HOURS = 0.25,
		EFFECTS = { { SCENE = "ul_Base/ul_doctor" } },
	},
	{
		ID = "ul_go_to_clinic", NAME = "Go to the Canal Street clinic", HOURS = 0.25,
		EFFECTS = { { SCENE = "ul_Base/ul_clinic" } },
	},
	{
		ID = "ul_sit_finals", NAME = "Sit the medical finals", HOURS = 0.25,
		CONDITIONS = {
			{ TYPE = "KNOWLEDGE", KNOWLEDGE = "anatomy", HIDES = true },
			{ TYPE = "KNOWLEDGE", KNOWLEDGE = "anatomy", SCORE = 60 },
		},
		EFFECTS = { { SCENE = "ul_Base/ul_finals" } },
	},
}
