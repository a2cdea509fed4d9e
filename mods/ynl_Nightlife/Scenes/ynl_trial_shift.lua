local rota = require("ul_Base/ul_rota")
local odile = assert(People:get("ynl_odile"))
local tam = assert(People:get("ynl_tam"))
local pell = assert(People:get("ynl_pell"))

if Jobs:current() == "ynl_bar_staff" then return Game:Start("ynl_Nightlife/ynl_bar", odile) end

local standing, tips = 0, 0

if Game:Hour() > 18 then Game:Narrate("Trials begin at six, so yours is tomorrow.") end
rota.wait_until(18)
Events:emit("ul_sceneSet", "ul_heron", odile, tam, pell)
Game:Narrate("The Late Heron, six in the evening. Nine steps down from the street, a zinc bar, and over the till a stuffed heron with the look of having been kept waiting.")
Game:Say(odile, "Brisk", "You're the trial. Five hours, twenty in cash, and at eleven I tell you whether I've learned your name. Done this before?")
local _, claim = Game:Choose {
	{ ID = "honest", TEXT = "\"Never. Show me once.\"" },
	{ ID = "bluff", TEXT = "\"Three years. In Lisbon.\"" },
	{ ID = "trained", TEXT = "Pull a perfect half without a word",
		CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "ynl_bar_work" } } },
}
if claim == "honest" then
	standing = standing + 1
	Game:Say(odile, "Calm", "Good. Nothing to unlearn. Tam, show them once.")
	Game:Say(tam, "Cheerful", "Tilt the glass. Never go anywhere with empty hands. And the stool at the end is Mr Pell's, even when he's not on it.")
	Knowledge:learn("ynl_bar_work", 2)
elseif claim == "bluff" then
	tips = tips + 10
	Game:Narrate("She says something warm and quite long in Portuguese. You nod. She puts you on the busy end, where the tips are.")
else
	standing = standing + 2
	Game:Narrate("She holds it up to the light, finds nothing to say, and drinks it.")
end

Game:Narrate("At eight the theatre next door has its interval. A man in a lanyard is waving a banknote at you. Behind him an old man, who was there first, is not waving anything.")
local _, served = Game:Choose {
	{ ID = "pell", TEXT = "Serve the old man" },
	{ ID = "money", TEXT = "Serve the banknote" },
	{ ID = "both", TEXT = "Take both orders at once" },
}
if served == "pell" then
	standing = standing + 1
	Game:Say(pell, "Mild", "Half of mild, please. I've been invisible since I retired, you know. It's pleasant to have it wear off.")
elseif served == "money" then
	tips = tips + 15
	Game:Narrate("Six gins, and keep the change. When you look up, Odile is pouring the old man's half herself, slowly, while looking at you.")
else
	Game:Narrate("The lanyard gets a half of mild. The old man gets six gins. Putting it right teaches you everything there is to know about the till.")
	Game:Say(pell, "Mild", "I was prepared to try.")
	Knowledge:learn("ynl_bar_work", 2)
end

Game:Narrate("At ten a glass cracks in your hand, over the ice well. One piece is missing. Broken glass in ice looks exactly like ice. The queue is three deep, and nobody saw.")
local _, ice = Game:Choose {
	{ ID = "burn", TEXT = "Stop the bar, own up, and melt the whole well" },
	{ ID = "fish", TEXT = "Feel around for the piece" },
	{ ID = "hide", TEXT = "Scoop from the other side and say nothing" },
}
if ice == "burn" then
	standing = standing + 2
	Game:Say(tam, "Cheerful", "Ice is off! Grenadine over the top so nobody uses it, then the kettle. I did two on my first night.")
	Game:Narrate("Forty people drink warm gin and hate you. Odile writes something on her hand.")
	Events:emit("ul_witnessed", "ul_melted_the_ice", odile, tam, pell)
elseif ice == "fish" then
	Game:Narrate("You find it. That is, it finds you. Now the well has to be melted anyway.")
	Game:Say(tam, "Calm", "Hand above your heart, press hard. Blue plaster, so we can spot it if it turns up in a drink.")
	Knowledge:learn("first_aid", 2)
else
	standing = -1
	Game:Narrate("Odile lifts a gin and tonic off a passing tray, picks something out of it, and lays it on the zinc in front of you. It does not melt.")
	Events:emit("ul_witnessed", "ul_hid_the_glass", odile, tam)
end

Game:Wait(5)
Knowledge:learn("ynl_bar_work", 5)
Player:ModifyStat("energy", -25)
Player:ModifyStat("money", 20 + tips)
Game:Narrate(Game:Text("Eleven. Chairs on tables. Odile counts {pay} into your hand, and does not let go of the last note.", { pay = 20 + tips }))

if standing < 0 then
	Game:Say(odile, "Cold", "Slow I can fix. Clumsy I can fix. Keeping quiet about glass, I can't. Come back another night and be somebody else.")
	return
elseif standing < 2 then
	Game:Say(odile, "Doubtful", "I've seen worse, but I was married to it. Why should I?")
	local _, plea = Game:Choose {
		{ ID = "mop", TEXT = "List what you got wrong, while mopping" },
		{ ID = "shrug", TEXT = "\"You seem short of staff.\"" },
	}
	if plea == "shrug" then
		Game:Say(odile, "Dry", "I am. Think what it says that I'm staying that way. Try again some other night.")
		return
	end
	Game:Narrate("The list lasts as long as the floor. She adds only one item, and it is about the mopping.")
else
	Game:Say(odile, "Pleased", "You were slow, and you were in the way, and I didn't once have to wonder what you were up to.")
	Player:ModifyStat("ynl_reputation", standing)
end

Game:Say(odile, "Brisk", "Glass collector. Tuesday to Saturday, three till eleven, forty-five a shift, and you work for nobody else. Well?")
local _, answer = Game:Choose {
	{ ID = "accept", TEXT = Jobs:current() and "Take the job, giving up the one you have" or "Take the job" },
	{ ID = "decline", TEXT = "Take the money and keep your evenings" },
}
if answer == "accept" then
	Jobs:hire("ynl_bar_staff")
	Game:Say(odile, "Warm", "Then I'd better learn your name. Give me a good week and ask me about the taps.")
	Game:Narrate("(Next: work your shifts at the Late Heron, and ask for promotion.)")
else
	Game:Say(odile, "Calm", "Sensible. The heron said the same, and look at him.")
end
