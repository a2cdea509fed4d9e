local folk, when = require("ul_folk"), require("ul_when")

Game:Narrate("You are at the bottom of the deep end, reading the tiles, when a torch comes on at the shallow.")
local _, move = Game:Choose {
	{ ID = "hide", TEXT = "Be a shadow under the diving board", CONDITIONS = { when.knows("sneak", 25) } },
	{ ID = "swim", TEXT = "Brazen it out, with a slow breaststroke" },
}
if move == "hide" then
	Game:Narrate("The light goes over you twice. Somebody sighs, and eats a sandwich, and leaves.")
	Player:ModifyStat("sneak", 4)
else
	Game:Say(Actor, "Shaken", "I only come here to practise rowing. I won't tell a soul.")
	folk.warm(Actor, 6)
	World:establish("ul_was_in_the_lido", Actor)
end
folk.part(0.25)
