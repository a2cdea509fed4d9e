local folk, when = require("ul_folk"), require("ul_when")

Game:Say(Actor, "Urgent", "Sit down, you're on our team. It's the last round. Which is the only bone that touches no other?")
local _, answer = Game:Choose {
	{ ID = "hyoid", TEXT = "\"The hyoid.\"", CONDITIONS = { when.knows("anatomy", 25) } },
	{ ID = "funny", TEXT = "\"The funny one.\"" },
}
if answer == "hyoid" then
	Game:Narrate("You win by a point. Your share is fifteen, and part of a ham.")
	Player:ModifyStat("money", 15)
else
	Game:Narrate("You come last, for which there is a round of applause and a standing invitation.")
end
folk.warm(Actor, 6)
folk.part(1)
