local folk = require("ul_folk")

Game:Narrate("The ferry is in, for once, and pointing back the way you came.")
Game:Say({ name = "The ferryman" }, "Hoarse", "I brought you over, didn't I? Most of mine go back inside the week. I keep the seat dry.")
local _, answer = Game:Choose {
	{ ID = "stay", TEXT = "\"Let it get wet.\"" },
	{ ID = "maybe", TEXT = "\"Keep it a bit longer.\"" },
}
Game:Say({ name = "The ferryman" }, "Hoarse", answer == "stay" and "That's what I said. I was only delivering the boat." or "Right you are. I kept the doctor's for nineteen years.")
folk.part(0.25)
