local folk = require("ul_folk")

Game:Narrate(Game:Text("As you come in, {name} is on the bank, not quite asking. You go round again, with a passenger.", { name = Actor }))
Game:Say(Actor, "Quiet", Actor.id == "ul_wilf" and "So this is what they're like the right way up." or Game:Vary {
	"All these years, and I've never seen it from the middle. It looks like somewhere you'd want to go.",
	"I nearly left, once. I had the ticket. Then the ferry was late, and I thought, well, I'll just have my tea.",
})
folk.warm(Actor, 20)
folk.part(1)
