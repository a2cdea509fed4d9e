local folk = require("ul_folk")

local fact, points = folk.hearsay(Actor)
if not fact or not points then return end

Game:Say(Actor, points < 0 and "Wary" or "Curious", assert(World:get(fact)).text)
Game:Say(Actor, "Certain", Game:Text("I had it from {teller}, so it must be right.", { teller = People:get(assert(World:source(fact, Actor))) }))
World:tell(fact, Actor)
local _, reply = Game:Choose {
	{ ID = "correct", TEXT = "Say what really happened" },
	{ ID = "let", TEXT = "Let it stand" },
}
if reply == "correct" then
	Game:Say(Actor, "Thoughtful", "Well, that's honest. I'll go on telling it the other way, if you don't mind.")
	folk.warm(Actor, math.max(points, 0) + 2)
else
	Game:Narrate("You look into the distance. By Friday that will be part of it.")
	folk.warm(Actor, points)
end
folk.part(0.25)
