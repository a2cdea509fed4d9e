-- An evening at the Late Heron, on the customers' side of the bar.
local folk, when = require("ul_folk"), require("ul_when")

local ON, HERE = { "room:ul_heron", "action:ul_linger" }, when.HERE
local EVENING = { when.AT_LEISURE, when.at("ul_heron"), { TYPE = "TIME", FROM = 19, TO = 23 } }

local storylets = {
	{ ID = "ul_quiz", SCENE = "ul_quiz", ON = ON, ONCE = true, CHANCE = 0.4, CONDITIONS = EVENING, CAST = { HERE, when.likes(15) } },
	{ ID = "ul_round", SCENE = "ul_round", ON = ON, COOLDOWN = 96, CHANCE = 0.6, CONDITIONS = EVENING, CAST = { HERE, when.likes(folk.FRIEND) } },
}

if Mods:has("ynl_Nightlife") then
	storylets[#storylets + 1] = {
		ID = "ul_taste", SCENE = "ul_taste", ON = ON, ONCE = true, CHANCE = 0.5,
		CONDITIONS = { when.AT_LEISURE, when.at("ul_heron") }, CAST = { HERE, when.knows("ynl_mixology", 75) },
	}
end

return storylets
