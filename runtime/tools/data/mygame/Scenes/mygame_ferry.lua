Game:Say(Actor, "Brisk", Game:Vary { "Crossing today?", "You again.", MODE = "stop" })

local _, answer = Game:Choose {
	{ ID = "pay", TEXT = "Pay the fare", CONDITIONS = { { TYPE = "STAT", STAT = "money", MIN = 10 } } },
	{ ID = "ask", TEXT = "Ask what lies across", ONCE = true },
	{ ID = "leave", TEXT = "Not yet" },
}

if answer == "pay" then
	Player:ModifyStat("money", -10)
	Game:End { Title = "Across the water", Text = "The quay shrinks behind you." }
elseif answer == "ask" then
	Game:Say(Actor, "Dry", "Another quay.")
end
