local folk, when = require("ul_folk"), require("ul_when")

Game:Say(Actor, "Cheerful", Game:Vary {
	"Don't be alarmed. It's a tin of corned beef, and the key came off.",
	"It's nothing. I was seeing whether the deckchair had finished folding.",
	"You'd think a cactus would be slower.",
})
local _, help = Game:Choose {
	{ ID = "dress", TEXT = "Dress it for him", CONDITIONS = { when.knows("first_aid", 25) } },
	{ ID = "point", TEXT = "Point him at the clinic" },
}
if help == "dress" then
	Game:Say(Actor, "Admiring", "That's lovely work. I'm something of a judge.")
	Knowledge:learn("first_aid", 2)
	folk.warm(Actor, 8)
else
	Game:Say(Actor, "Cheerful", "Presently. They like me to leave a gap.")
	folk.warm(Actor, 2)
end
folk.part(0.5)
