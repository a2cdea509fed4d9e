local bernice = assert(People:get("ynl_bernice"))

local FEE = 60

if Qualifications:has("ynl_Nightlife/door_licence") then
	Game:Say(bernice, "Calm", "You've got the badge. Come and be cold with me, any night after eight.")
	return
elseif not Knowledge:has("ynl_bar_work") then
	Game:Say(bernice, "Calm", Game:Text("Learn what happens inside before you choose who gets there. {why}", { why = Knowledge:why("ynl_bar_work", 25) }))
	return
end

Events:emit("ul_sceneSet", "ul_scout_hut", bernice)
Game:Narrate("Bernice is five foot two and has not raised her voice since she left primary teaching. She works the Heron's door, and examines for the council in a scout hut.")
Game:Say(bernice, "Calm", "Three situations, two to pass. I play the public. It's sixty, whichever way it goes.")
local _, entry = Game:Choose {
	{ ID = "pay", TEXT = "Pay the 60", CONDITIONS = { { TYPE = "STAT", STAT = "money", MIN = FEE } } },
	{ ID = "leave", TEXT = "Another time" },
}
if entry == "leave" then return end
Player:ModifyStat("money", -FEE)

local marks = 0
Game:Narrate("She becomes, somehow, sixteen, and hands you the driving licence of a man of forty-four.")
local _, minor = Game:Choose {
	{ ID = "home", TEXT = "Refuse her, and ask how she is getting home" },
	{ ID = "mock", TEXT = "Read it out to the queue" },
}
if minor == "home" then
	marks = marks + 1
	Game:Say(bernice, "Pleased", "Yes. They don't stop being children because you've turned them away.")
else
	Game:Say(bernice, "Calm", "Very funny. Now she's crying, alone, and walking toward the canal.")
end

Game:Narrate("She becomes a large man whose horse has lost, and asks whether you know who he is.")
local _, drunk = Game:Choose {
	{ ID = "talk", TEXT = "Step back, open your hands, and ask about the horse" },
	{ ID = "grab", TEXT = "Take him by the collar" },
	{ ID = "steer", TEXT = "Turn him gently by the elbow", CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "martial" } } },
}
if drunk == "grab" then
	Game:Narrate("The scout hut has a surprisingly interesting ceiling.")
	Player:ModifyStat("martial", 2)
else
	marks = marks + 1
	Game:Say(bernice, "Pleased", "And he leaves, thinking it was his idea. Same as with the infants.")
end

Game:Say(bernice, "Calm", "The room holds ninety. You've counted ninety. Here's the owner, with six friends and your wages.")
local _, crowd = Game:Choose {
	{ ID = "wait", TEXT = "\"One out, one in.\"" },
	{ ID = "admit", TEXT = "Lose count" },
}
if crowd == "wait" then
	marks = marks + 1
	Game:Say(bernice, "Pleased", "I kept Odile in the rain for forty minutes once. She gave me a raise. Not that year.")
else
	Game:Say(bernice, "Grave", "Nine steps, one door, ninety-seven people. The fire won't lose count.")
end

Game:Wait(3)
if marks >= 2 then
	Qualifications:grant("ynl_Nightlife/door_licence")
	Player:ModifyStat("ynl_reputation", marks)
	Game:Narrate("The badge has a photograph in which you look like someone you would not let in. (Next: work the door with Bernice.)")
else
	Game:Say(bernice, "Kind", "I'm not cross, I'm disappointed. Come again when you've thought about it.")
end
