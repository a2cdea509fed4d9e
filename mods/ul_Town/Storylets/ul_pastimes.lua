-- What comes of the things that the player does, and of talking.
local folk, when = require("ul_folk"), require("ul_when")

local storylets = {
	{ ID = "ul_swan", SCENE = "ul_swan", ON = "during:ul_run", ONCE = true, CHANCE = 0.3, CONDITIONS = { when.knows("fitness", 10) } },
	{ ID = "ul_lido", SCENE = "ul_lido", ON = "during:ul_trespass", ONCE = true, CHANCE = 0.5, ACTOR = "ul_wilf", CAST = { when.HERE } },
	{
		ID = "ul_piano", SCENE = "ul_piano", ON = "action:ul_practise_piano", COOLDOWN = 72, CHANCE = 0.5,
		CONDITIONS = { when.DAYLIGHT, when.knows("music", 15) },
	},
	{ ID = "ul_passenger", SCENE = "ul_passenger", ON = "action:ul_row", COOLDOWN = 24, CAST = { when.HERE } },
	{
		ID = "ul_ask_news", SCENE = "ul_ask_news", ON = "choice:ul_Town/topics", TEXT = "Ask what you ought to know about people",
		COOLDOWN = 48, CAST = { when.likes(folk.FRIEND) },
	},
	{
		ID = "ul_ask_cooking", SCENE = "ul_ask_cooking", ON = "choice:ul_Town/topics", TEXT = "Ask for advice on cooking",
		COOLDOWN = 168, CAST = { when.knows("cooking", 50) },
	},
}

if Mods:has("ynl_Nightlife") then
	storylets[#storylets + 1] = { ID = "ul_chess", SCENE = "ul_chess", ON = "action:ul_chess", ONCE = true, ACTOR = "ynl_pell", CAST = { when.HERE } }
end

return storylets
