local tam = assert(People:get("ynl_tam"))

if Knowledge:has("ynl_mixology") then
	Game:Say(tam, "Cheerful", "I've only got the one lesson. The rest is doing it four thousand times.")
	return
elseif not Knowledge:has("ynl_bar_work", 50) then
	Game:Say(tam, "Kind", Game:Text("Pints first, then poetry. {why}", { why = Knowledge:why("ynl_bar_work", 50) }))
	return
end

Events:emit("ul_sceneSet", "ul_heron_cellar", tam)
Game:Narrate("Tam has laid out rum, limes and sugar on a barrel in the cellar, like a surgeon in a war.")
Game:Say(tam, "Serious", "A daiquiri. Three things, so there's nothing to hide behind. Make me one.")
local _, method = Game:Choose {
	{ ID = "measure", TEXT = "Measure everything" },
	{ ID = "pour", TEXT = "Pour by eye, from a height" },
	{ ID = "taste", TEXT = "Taste the limes first", CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "cooking" } } },
}
local score = 25
if method == "measure" then
	score = score + 2
	Game:Say(tam, "Calm", "Exactly what the book says. Pity the limes haven't read it.")
elseif method == "pour" then
	Game:Say(tam, "Dry", "Lovely wrist. Some of it went in.")
else
	score = score + 5
	Game:Say(tam, "Delighted", "It took me two years to think of that. Don't tell Odile it can be thought of.")
end

Game:Narrate("You try it through a straw. One of your eyes closes by itself.")
local _, fix = Game:Choose {
	{ ID = "sugar", TEXT = "Add a spoon of syrup" },
	{ ID = "rum", TEXT = "Add more rum" },
	{ ID = "umbrella", TEXT = "Add a paper umbrella" },
}
if fix == "sugar" then
	score = score + 3
	Game:Narrate("The drink clicks, like a drawer shutting. It no longer tastes of three things.")
elseif fix == "rum" then
	Game:Say(tam, "Hoarse", "Now it's sour and I can't drive. Sugar, for sour. Again.")
else
	Game:Say(tam, "Thoughtful", "Wrong, but I could charge two more for it. Sugar, for sour. Again.")
	Player:ModifyStat("ynl_reputation", 1)
end

Game:Wait(4)
Player:ModifyStat("energy", -15)
Knowledge:grant("ynl_mixology", score)
Events:emit("ul_sceneSet", "ul_heron", tam)
Game:Say(tam, "Warm", "That's the whole secret: taste it, and then believe yourself. Which means I can finally have a night off.")
Game:Narrate("(Next: cover Tam's night off.)")
