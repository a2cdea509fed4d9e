local rota = require("ul_Base/ul_rota")
local odile = assert(People:get("ynl_odile"))
local pell = assert(People:get("ynl_pell"))

if not Knowledge:has("ynl_bar_work") then
	Game:Say(odile, "Dry", Game:Text("Leave you with my keys? {why}", { why = Knowledge:why("ynl_bar_work", 25) }))
	return
end

rota.wait_until(23)
Events:emit("ul_sceneSet", "ul_heron", pell)
Game:Narrate("Odile has left you the keys. One customer remains. Mr Pell, who has had one half of mild a night for nineteen years, is on his fifth whisky, in a tie.")
Game:Say(pell, "Careful", "Another, please. And a sweet sherry. You needn't put it anywhere in particular.")
local _, order = Game:Choose {
	{ ID = "ask", TEXT = "Pour only the sherry, and ask whose it is" },
	{ ID = "refuse", TEXT = "Tell him he has had enough" },
	{ ID = "pour", TEXT = "Pour both. He is a grown man" },
}
if order == "ask" then
	Game:Say(pell, "Quiet", "Joan's. Fifty years today. She couldn't abide it, but I bought her one the night we met and she never liked to say. I found out from her sister, at the funeral.")
	Player:ModifyStat("interpersonal", 3)
elseif order == "refuse" then
	Game:Say(pell, "Stiff", "Quite right. I was a magistrate. I should have had your licence if you'd done otherwise.")
	Knowledge:learn("ynl_bar_work", 2)
else
	Game:Narrate("He touches his glass to the sherry, drinks, and leaves a twenty under it. Then he gets off the stool by a route he had not planned, and meets the foot rail with his eyebrow.")
	Player:ModifyStat("money", 20)
	local _, aid = Game:Choose {
		{ ID = "treat", TEXT = "Stop the bleeding and get him looked at", CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "first_aid" } } },
		{ ID = "call", TEXT = "Ring for an ambulance, then ring Odile" },
	}
	Game:Wait(3)
	if aid == "treat" then
		Game:Narrate("You hold a clean bar towel to it all the way to casualty. He introduces you to the nurse as his publican.")
		Knowledge:learn("first_aid", 4)
	else
		Game:Say(odile, "Cold", "Three stitches. You were right to ring. You were wrong one whisky before that.")
		Player:ModifyStat("ynl_reputation", -3)
	end
	Knowledge:learn("ynl_bar_work", 3)
	Events:emit("ul_sceneSet", "ul_lodgings")
	return
end

Game:Narrate("He stands, in stages, and takes out his car keys.")
local _, home = Game:Choose {
	{ ID = "walk", TEXT = "Lock up and walk him home" },
	{ ID = "taxi", TEXT = "Pay 15 for a taxi", CONDITIONS = { { TYPE = "STAT", STAT = "money", MIN = 15 } } },
	{ ID = "lift", TEXT = "Help him into his coat, and out of his keys", CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "sneak" } } },
}
if home == "walk" then
	Game:Narrate("It is three miles. He names the former occupant of every shop. At his gate he shakes your hand, and by the weekend every regular knows about it.")
	Events:emit("ul_witnessed", "ul_walked_pell_home", pell)
	Game:Wait(2)
	Player:ModifyStat("energy", -20)
	Player:ModifyStat("ynl_reputation", 8)
elseif home == "taxi" then
	Game:Narrate("You tell him it was ordered by someone who left. He pretends to believe you, and sits in the front.")
	Player:ModifyStat("money", -15)
	Player:ModifyStat("ynl_reputation", 5)
else
	Game:Narrate("He pats every pocket twice and takes the night bus. In the morning his keys turn up round the heron's neck.")
	Player:ModifyStat("ynl_reputation", 6)
end
Game:Wait(1)
Knowledge:learn("ynl_bar_work", 4)
Events:emit("ul_sceneSet", "ul_lodgings")
