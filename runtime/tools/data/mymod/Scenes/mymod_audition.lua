Game:Say(Actor, "Bored", "A pitch on my market? Let's hear you, then.")

local _, answer = Game:Choose {
	{ ID = "play", TEXT = "Play a reel", CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "mymod_fiddle", SCORE = 25 } } },
	{ ID = "listen", TEXT = "Listen to the others first" },
}

if answer == "play" then
	Game:Say(Actor, "Pleased", "The corner by the fish stall is yours.")
	Jobs:hire("mymod_busker")
else
	Game:Narrate("You spend two hours watching a better fiddler's elbow.")
	Game:Wait(2)
	Knowledge:learn("mymod_fiddle", 2)
end
