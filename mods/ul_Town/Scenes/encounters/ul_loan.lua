local folk = require("ul_folk")

Game:Say(Actor, "Gruff", "You dropped this.")
Game:Narrate("It is a twenty. You have not had a twenty to drop.")
local _, answer = Game:Choose {
	{ ID = "take", TEXT = "\"So I did.\"" },
	{ ID = "refuse", TEXT = "\"I think it must be yours.\"" },
}
if answer == "take" then
	Game:Say(Actor, "Gruff", "Careless. You can drop one near me some day.")
	Player:ModifyStat("money", 20)
else
	Game:Say(Actor, "Gruff", "Proud, too. You'll fit in.")
	folk.warm(Actor, 6)
end
folk.part(0.25)
