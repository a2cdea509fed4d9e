local folk = require("ul_folk")

Game:Narrate(Game:Text("The rain arrives all at once, like a coach party. {name} has a newspaper.", { name = Actor }))
local _, shelter = Game:Choose {
	{ ID = "umbrella", TEXT = "Share your umbrella", CONDITIONS = { { TYPE = "ITEM", ITEM = "ul_umbrella" } } },
	{ ID = "paper", TEXT = "Ask for the sports pages" },
}
if shelter == "umbrella" then
	Game:Say(Actor, "Warm", "You're getting a wet shoulder on my account. I shan't forget which.")
	folk.warm(Actor, 12)
else
	Game:Narrate("You stand side by side, dissolving. Afterwards you have the racing results on your forehead.")
	folk.warm(Actor, 3)
end
folk.part(0.5)
