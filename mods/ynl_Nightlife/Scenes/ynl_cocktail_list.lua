local odile = assert(People:get("ynl_odile"))
local tam = assert(People:get("ynl_tam"))
local pell = assert(People:get("ynl_pell"))

if Qualifications:has("ynl_Nightlife/ynl_cocktail_list") then
	Game:Say(odile, "Dry", "One each. I've only just paid the printer.")
	return
elseif not Knowledge:has("ynl_mixology", 50) then
	Game:Say(odile, "Calm", Game:Text("Learn the classics before you add to them. {why}", { why = Knowledge:why("ynl_mixology", 50) }))
	return
end

Events:emit("ul_sceneSet", "ul_heron", odile, tam, pell)
Game:Narrate("The Heron's list has had seven drinks on it since before the smoking ban. The card has room for eight. Odile, Tam and Mr Pell sit along the bar like a bench of judges.")
Game:Say(odile, "Brisk", "Two votes out of three. Tam wants to be surprised, Mr Pell wants not to be, and I want to make money. Begin.")

local votes = { odile = 0, tam = 0, pell = 0 }
local _, base = Game:Choose {
	{ ID = "sherry", TEXT = "Start from the sweet sherry nobody orders" },
	{ ID = "mezcal", TEXT = "Start from Tam's forty-a-bottle mezcal" },
	{ ID = "gin", TEXT = "Start from the house gin" },
}
if base == "sherry" then
	votes.pell = votes.pell + 2
	Game:Narrate("Mr Pell looks at the bottle, and then for some time at the ceiling.")
elseif base == "mezcal" then
	votes.tam, votes.odile = votes.tam + 2, votes.odile - 1
	Game:Narrate("It smells like a bonfire in a pharmacy. Tam leans forward. Odile watches the level go down.")
else
	votes.odile = votes.odile + 2
	Game:Narrate("Odile buys it by the drum. She comes close to smiling.")
end

local _, twist = Game:Choose {
	{ ID = "tea", TEXT = "Lengthen it with cold smoked tea" },
	{ ID = "lemon", TEXT = "Lemon, ice, and leave it alone" },
	{ ID = "clarify", TEXT = "Clarify it through milk", CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "ynl_mixology", SCORE = 75 } } },
}
if twist == "tea" then
	votes.tam, votes.odile = votes.tam + 2, votes.odile + 1
	Game:Say(tam, "Surprised", "That's the staff teapot. That's annoyingly good.")
elseif twist == "lemon" then
	votes.pell, votes.odile = votes.pell + 1, votes.odile + 1
	Game:Say(pell, "Mild", "I can tell what everything in it is. How restful.")
else
	votes.tam, votes.pell = votes.tam + 2, votes.pell + 2
	Game:Narrate("It curdles horribly, then drips through the filter as clear as a window. Nobody speaks.")
end

Game:Say(odile, "Calm", "And what do I tell the printer?")
local NAMES = { joan = "The Joan", steps = "Nine Steps Down", own = "a drink with your own name" }
local _, name = Game:Choose {
	{ ID = "joan", TEXT = "The Joan, after Mr Pell's wife" },
	{ ID = "steps", TEXT = "Nine Steps Down, after the stairs" },
	{ ID = "own", TEXT = "Your own name. People have heard of it", CONDITIONS = { { TYPE = "STAT", STAT = "ynl_reputation", MIN = 25 } } },
}
if name == "joan" then
	votes.pell = votes.pell + 1
	Game:Say(pell, "Quiet", "She would have said it was lovely. One would never have known.")
else
	votes.odile = votes.odile + (name == "own" and 2 or 1)
	Game:Narrate("Odile says it over to herself, with a price after it.")
end

Game:Wait(2)
local hands = {}
if votes.odile >= 2 then hands[#hands + 1] = odile.name end
if votes.tam >= 2 then hands[#hands + 1] = tam.name end
if votes.pell >= 2 then hands[#hands + 1] = pell.name end
if #hands < 2 then
	Game:Say(odile, "Calm", Game:Text("Only {judge}. You've made a drink for one person, which is called a present. Try me again.", { judge = hands[1] }))
	Knowledge:learn("ynl_mixology", 2)
	return
end

Game:Narrate(#hands == 3 and "All three hands go up." or Game:Text("Hands go up: {first} and {second}.", { first = hands[1], second = hands[2] }))
Qualifications:grant("ynl_Nightlife/ynl_cocktail_list")
Player:ModifyStat("ynl_reputation", 5 * #hands)
Game:Say(odile, "Warm", "The list is yours from tonight. Don't thank me, you'll be making that thing until you die.")
Game:Narrate(Game:Text("The new cards come back with one spelling mistake. The first stranger down the stairs reads all eight, and asks for {drink}. You are already reaching for the glass.", { drink = NAMES[name] }))
