local folk = require("ul_folk")

Game:Narrate(Game:Text("{name} has seen you, and become interested in a drainpipe.", { name = Actor }))
local _, move = Game:Choose {
	{ ID = "sorry", TEXT = "Go over, and say that you started badly" },
	{ ID = "pass", TEXT = "Find a drainpipe of your own" },
}
if move == "sorry" then
	Game:Say(Actor, "Stiff", "You did. Well. It's a small town to keep avoiding someone in.")
	folk.warm(Actor, 10)
else
	Game:Narrate("You pass each other like two surveyors.")
end
folk.part(0.25)
