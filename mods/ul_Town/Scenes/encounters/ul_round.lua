local folk = require("ul_folk")

Game:Say(Actor, "Warm", "Put that away. This one's mine, and so is the stool. I've been keeping my coat on it.")
Game:Narrate(Game:Vary { "You talk about nothing for an hour, and get to the bottom of it.", "Neither of you says much. It is one of your better conversations." })
Player:ModifyStat("energy", 10)
folk.warm(Actor, 4)
folk.part(1)
