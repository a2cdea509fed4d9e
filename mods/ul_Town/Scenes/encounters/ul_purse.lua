local folk = require("ul_folk")

Game:Narrate(Game:Text("There is a purse on the cobbles, with thirty in it and a label: IF FOUND, ABBOTT AGAIN. {name} seems to be looking the other way.", { name = Actor }))
local _, deed = Game:Choose {
	{ ID = "return", TEXT = "See that it gets back to him" },
	{ ID = "keep", TEXT = "Put it in your pocket" },
}
if deed == "return" then
	Game:Say(Actor, "Approving", "I'll take it round. That's the third time this month, and the first with the money in.")
	folk.warm(Actor, 6)
	folk.warm(assert(People:get("ul_mr_abbott")), 12)
	World:establish("ul_handed_in_the_purse", Actor)
else
	Game:Narrate("It goes in very easily. The other way, you see too late, has a shop window in it.")
	Player:ModifyStat("money", 30)
	folk.warm(Actor, -8)
	World:establish("ul_kept_the_purse", Actor)
end
folk.part(0.25)
