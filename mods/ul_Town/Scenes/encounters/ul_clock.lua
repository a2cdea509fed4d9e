local folk, when = require("ul_folk"), require("ul_when")

Game:Narrate("The town clock strikes. Everyone goes on with what they were doing, but for one person, who flinches.")
Game:Say(Actor, "Pained", "There. Underneath the note. Do you hear it?")
local _, heard = Game:Choose {
	{ ID = "hum", TEXT = "Hum the note that is wrong", CONDITIONS = { when.knows("music", 25) } },
	{ ID = "no", TEXT = "\"I hear a bell.\"" },
}
Game:Say(Actor, "Earnest", heard == "hum" and "Yes! Oh, I'm sorry. Now you'll always hear it." or "Wait until it has nearly gone. There. That's where a bell keeps its opinions.")
Player:ModifyStat("music", 2)
folk.warm(Actor, heard == "hum" and 12 or 4)
folk.part(0.25)
