local rota = require("ul_Base/ul_rota")
local odile = assert(People:get("ynl_odile"))
local tam = assert(People:get("ynl_tam"))

local OPENS = 15
local NIGHTS = {
	"A first date at table four goes so badly that both of them tip.",
	"The theatre's Hamlet comes in at the interval, in costume, and cannot decide what to have.",
	"Lost property gains an umbrella, a crutch and an urn. Only the umbrella is claimed.",
	"A man asks for whatever you would have. You bring him a chair and a glass of water.",
	"Somebody puts a hat on the heron. Bernice walks them to the stairs.",
}
local PROMOTIONS = {
	[2] = "Bartender, then. Seventy a shift. Here's your own bottle opener. Lose it and you use your teeth.",
	[3] = "Cocktail bartender. A hundred a shift. If I see you throw a bottle in the air, it had better be on fire.",
	[4] = "Head bartender, alongside Tam. A hundred and fifty, and the keys. The little one is for the heron. Don't ask.",
}

local function gossip()
	Events:emit("ul_sceneSet", "ul_heron", tam)
	if Qualifications:has("ynl_Nightlife/ynl_cocktail_list") then
		Game:Say(tam, "Cheerful", "The place over the road is selling your drink under another name. That's it. That's the top of the profession.")
	elseif Knowledge:has("ynl_mixology", 50) then
		Game:Say(tam, "Excited", "There's a gap on the list, and Odile's in what passes for a good mood. Pitch her a drink.")
	elseif Knowledge:has("ynl_mixology") then
		Game:Say(tam, "Calm", "Cover my night off, if you haven't. Then practise on your friends, or pay the distillery to shout at you.")
	elseif Knowledge:has("ynl_bar_work", 50) then
		Game:Say(tam, "Cheerful", "You've stopped looking at your hands. Come down to the cellar and I'll give you something to shake.")
	elseif Knowledge:has("ynl_bar_work") then
		Game:Say(tam, "Calm", "Odile wants someone to close up, and Bernice wants someone on the door. Offer, before they think of it.")
	else
		Game:Say(tam, "Cheerful", "Do a full week. Your feet stop hurting on the Thursday. Well, you stop feeling them.")
	end
end

Events:emit("ul_sceneSet", "ul_heron", odile)
Game:Narrate("The Late Heron smells of limes and last night.")

if Jobs:current() ~= "ynl_bar_staff" then
	Game:Say(odile, "Brisk", "Drinking, or after work?")
	local _, errand = Game:Choose {
		{ ID = "trial", TEXT = "Ask for a trial shift" },
		{ ID = "apply", TEXT = "Ask for a job outright, giving up any other",
			CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "ynl_bar_work" } } },
		{ ID = "leave", TEXT = "Go back up the stairs" },
	}
	if errand == "trial" then Game:Start("ynl_Nightlife/ynl_trial_shift", odile) end
	if errand == "leave" then Events:emit("ul_sceneSet", "ul_market_square") end
	if errand ~= "apply" then return end
	Jobs:hire("ynl_bar_staff")
	Game:Say(odile, "Calm", "You stand like someone who knows where the bins are. You still start on glasses.")
end

local _, plan = Game:Choose {
	{ ID = "shift", TEXT = "Work your next shift" },
	{ ID = "week", TEXT = "Work the rest of the week", CONDITIONS = { rota.has_shifts_left(OPENS) } },
	{ ID = "promote", TEXT = "Ask Odile for promotion" },
	{ ID = "talk", TEXT = "Ask Tam what you should do next" },
	{ ID = "leave", TEXT = "Go home" },
}
if plan == "shift" then
	Game:Narrate(NIGHTS[math.random(#NIGHTS)])
	rota.work_shift(OPENS)
elseif plan == "week" then
	Game:Narrate(Game:Text("{night} The other nights run together.", { night = NIGHTS[math.random(#NIGHTS)] }))
	rota.work_week(OPENS)
elseif plan == "promote" then
	local promoted, why = Jobs:promote()
	local _, rank = Jobs:current()
	Game:Say(odile, promoted and "Pleased" or "Dry", promoted and (PROMOTIONS[rank] or "Up you go.") or Game:Text("No. {why}", { why = why }))
elseif plan == "talk" then
	gossip()
else
	Events:emit("ul_sceneSet", "ul_lodgings")
end
