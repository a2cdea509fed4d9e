local KEY_IS_UP_THERE = {
	TYPE = "LUA", HIDES = true, WHY = "There is nothing more to find there.",
	TEST = function() return World:locate("ul_brass_key") == "ul_tea_caddy" end,
}
-- Not ONCE, which a confession that the player walks out of would use up.
local CUP_IS_MISSING = {
	TYPE = "LUA", HIDES = true, WHY = "The cup is back.",
	TEST = function() return World:locate("ul_regatta_cup") == nil end,
}

return {
	{
		ID = "ul_visit_clubroom", NAME = "Call at the rowing club", HOURS = 0.25,
		EFFECTS = { { FAMILIARIZE = "ul_commodore" }, { SCENE = "ul_Mystery/ul_clubroom" } },
	},
	{
		ID = "ul_visit_slipway", NAME = "Find the net mender on the slipway", HOURS = 0.25,
		CONDITIONS = { { TYPE = "WORLD", KNOWN = "ul_regatta_cup", HIDES = true } },
		EFFECTS = { { SCENE = "ul_Mystery/ul_slipway" } },
	},
	{
		ID = "ul_visit_loft", NAME = "Climb to the boat loft", HOURS = 0.25,
		CONDITIONS = { { TYPE = "WORLD", KNOWN = "ul_brass_key", HIDES = true }, KEY_IS_UP_THERE },
		EFFECTS = { { SCENE = "ul_Mystery/ul_boat_loft" } },
	},
	{
		ID = "ul_name_the_thief", NAME = "Work out who signed the pawn ticket", HOURS = 0.5,
		CONDITIONS = {
			{ TYPE = "WORLD", ESTABLISHED = "ul_cup_was_pawned", HIDES = true },
			CUP_IS_MISSING,
			{ TYPE = "KNOWLEDGE", KNOWLEDGE = "ul_handwriting" },
		},
		EFFECTS = { { ESTABLISH = "ul_commodore_did_it" }, { SCENE = "ul_Mystery/ul_confession" } },
	},
}
