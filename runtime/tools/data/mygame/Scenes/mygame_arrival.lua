Game:Show { background = "quay.svg" }
Game:Narrate("The road ends at a quay, and one ferry.")
Player:SetName(Game:Ask("What is your name?", "Robin"))
Game:Say("mygame_skipper", "Brisk", Game:Text("Ten coins to cross, {name}. The nets always need mending.", { name = Player }))
