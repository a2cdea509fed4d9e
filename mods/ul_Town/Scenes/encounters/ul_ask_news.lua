local folk = require("ul_folk")

Game:Say(Actor, "Confiding", "Since you ask, and it goes no further than everybody.")
Game:Say(Actor, "Confiding", Game:Vary {
	MODE = "shuffle",
	Actor.id ~= "ynl_odile" and "The heron isn't stuffed with what you'd think. Odile has never trusted banks.",
	Actor.id ~= "ul_dr_ferreira" and "Dr Ferreira buys a new fern every spring, and lets people think it's the same one hanging on.",
	"The ferryman can't swim, or row. It's all done with a rope and confidence.",
	Actor.id ~= "ul_mr_abbott" and "Mr Abbott's daughter is a safety inspector. She says he's why.",
})
folk.warm(Actor, 2)
