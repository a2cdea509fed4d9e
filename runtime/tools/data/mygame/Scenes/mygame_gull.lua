Game:Say({ name = "A gull" }, "", "Kyow.")
Game:Narrate("It drops something bright at your feet.")
Player:ModifyStat("money", 1)
