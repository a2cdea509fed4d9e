local rota = require("ul_Base/ul_rota")
local odile = assert(People:get("ynl_odile"))

if not Knowledge:has("ynl_mixology") then
	Game:Say(odile, "Dry", Game:Text("Tam gets a night off when someone else can work a shaker. {why}", { why = Knowledge:why("ynl_mixology", 25) }))
	return
end

rota.wait_until(20)
Events:emit("ul_sceneSet", "ul_heron", odile)
Game:Narrate("It is Tam's night off, for once. A woman in a wet raincoat sits down alone, and does not take out a notebook in a very noticeable way.")
Game:Say(odile, "Tense", "That's the Evening Post. She closed the Blue Room with one adjective. Act as if you don't know.")
Game:Narrate("The woman asks for a Widow's Bicycle. You have never heard of it.")

local stars = 2
local _, reply = Game:Choose {
	{ ID = "ask", TEXT = "Admit it, and ask what she likes" },
	{ ID = "fake", TEXT = "\"Of course.\" Reach for something purple" },
	{ ID = "call", TEXT = "\"There's no such drink.\"", CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "ynl_mixology", SCORE = 40 } } },
}
if reply == "ask" then
	stars = stars + 1
	Game:Narrate("She invented it on the bus, she says. You are the first in eleven bars not to have made her one. What she likes is being warm.")
elseif reply == "fake" then
	stars = stars - 1
	Game:Narrate("She sips it, and tells you she invented the name on the bus. Last week it was green.")
else
	stars = stars + 1
	Game:Narrate("She laughs, once, like a cork coming out. Then she sneezes.")
	Player:ModifyStat("ynl_reputation", 3)
end

Game:Narrate("She tells you to make whatever you think best. Rain is running out of her sleeves.")
local _, drink = Game:Choose {
	{ ID = "toddy", TEXT = "Put the kettle on: whisky, honey, lemon" },
	{ ID = "daiquiri", TEXT = "Make the daiquiri you have practised" },
	{ ID = "fire", TEXT = "Set something alight" },
}
if drink == "toddy" then
	stars = stars + 2
	Game:Narrate("She holds it in both hands until her glasses fog, and leaves them fogged.")
elseif drink == "daiquiri" then
	stars = stars + 1
	Game:Narrate("It is the best you have made. She agrees, through chattering teeth.")
else
	Game:Narrate("The flame is a foot high and a beautiful blue. The heron will always be a little bald on that side.")
	Events:emit("ul_witnessed", "ul_singed_the_heron", odile)
end

Game:Wait(3)
Knowledge:learn("ynl_mixology", 10)
Player:ModifyStat("ynl_reputation", (stars - 2) * 4)
Game:Narrate(Game:Text("The review is up before you have finished mopping: {stars} out of 5.", { stars = stars }))
if stars >= 4 then
	Game:Say(odile, "Pleased", "\"Unspoilt.\" Well, that's the end of that. Start thinking about a drink of your own.")
else
	Game:Say(odile, "Dry", "\"Spirited.\" We'll live. Next time look at the customer before you look at the bottles.")
end
