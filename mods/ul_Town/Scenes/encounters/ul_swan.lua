local folk, when = require("ul_folk"), require("ul_when")

Game:Narrate("An hour out, the towpath is occupied by a swan. It is the width of the towpath, and getting wider.")
local _, tactic = Game:Choose {
	{ ID = "stand", TEXT = "Stand your ground", CONDITIONS = { when.knows("martial", 25) } },
	{ ID = "run", TEXT = "Set a personal best" },
}
Game:Narrate(tactic == "stand" and "You regard one another as professionals. It lets you turn back with honour." or "You had no idea that you could. Nor, for the first fifty yards, had the swan.")
Player:ModifyStat(tactic == "stand" and "martial" or "fitness", 4)
folk.part(0.25)
