local folk = require("ul_folk")

Game:Say(Actor, "Intent", "Shut your eyes and drink this. It's either next summer's special or it's for the drains.")
local _, verdict = Game:Choose {
	{ ID = "truth", TEXT = "\"Drains.\"" },
	{ ID = "kind", TEXT = "\"It's very interesting.\"" },
}
Game:Say(Actor, "Cheerful", verdict == "truth" and "Thank you. Six people have told me it's interesting. Now, which bit is the drains?" or "That bad.")
Knowledge:learn("ynl_bar_work", verdict == "truth" and 2 or 1)
folk.warm(Actor, verdict == "truth" and 8 or 2)
folk.part(0.5)
