local folk = require("ul_folk")

Game:Narrate(Game:Vary {
	"The town is so quiet that you can hear the lock leaking. A fox goes by on the pavement, with the air of a ratepayer.",
	"One window is lit, high up. Someone is playing the same four bars, and each time they are a little less sorry.",
	"Fog has filled the canal to the brim. Out on the river a bell asks a question, and waits.",
})
folk.part(0.25)
