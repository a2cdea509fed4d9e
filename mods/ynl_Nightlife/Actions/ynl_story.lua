local ON_THE_STAFF = { TYPE = "JOB", JOB = "ynl_bar_staff", HIDES = true }

---Takes an action off the list once it has given what it had to give.
---@param node string
---@return Condition
local function until_has(node)
	return { TYPE = "LUA", HIDES = true, WHY = "You have done that.", TEST = function(who) return not Knowledge:has(node, 25, who) end }
end

return {
	{
		ID = "ynl_go_to_bar", NAME = "See Odile at the Late Heron", HOURS = 0.25,
		EFFECTS = { { SCENE = "ynl_Nightlife/ynl_bar" } },
	},
	{
		ID = "ynl_close_up", NAME = "Offer to close the bar", HOURS = 0.25, ONCE = true,
		CONDITIONS = { ON_THE_STAFF, { TYPE = "KNOWLEDGE", KNOWLEDGE = "ynl_bar_work" } },
		EFFECTS = { { SCENE = "ynl_Nightlife/ynl_last_orders" } },
	},
	{
		ID = "ynl_ask_tam", NAME = "Ask Tam for a lesson", HOURS = 0.25,
		CONDITIONS = { ON_THE_STAFF, until_has("ynl_mixology"), { TYPE = "KNOWLEDGE", KNOWLEDGE = "ynl_bar_work", SCORE = 50 } },
		EFFECTS = { { SCENE = "ynl_Nightlife/ynl_cellar_lesson" } },
	},
	{
		ID = "ynl_cover_for_tam", NAME = "Cover Tam's night off", HOURS = 0.25, ONCE = true,
		CONDITIONS = { ON_THE_STAFF, { TYPE = "KNOWLEDGE", KNOWLEDGE = "ynl_mixology" } },
		EFFECTS = { { SCENE = "ynl_Nightlife/ynl_critic" } },
	},
	{
		ID = "ynl_pitch_drink", NAME = "Pitch a drink for the cocktail list", HOURS = 0.25,
		CONDITIONS = { ON_THE_STAFF, until_has("ynl_cocktail_list"), { TYPE = "KNOWLEDGE", KNOWLEDGE = "ynl_mixology", SCORE = 50 } },
		EFFECTS = { { SCENE = "ynl_Nightlife/ynl_cocktail_list" } },
	},
	{
		ID = "ynl_take_door_test", NAME = "Try for the door licence", HOURS = 0.25,
		CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "ynl_bar_work", HIDES = true }, until_has("ynl_door_licence") },
		EFFECTS = { { SCENE = "ynl_Nightlife/ynl_door_test" } },
	},
}
