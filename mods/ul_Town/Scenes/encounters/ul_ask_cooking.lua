local folk = require("ul_folk")

Game:Say(Actor, "Grave", "Show me how you hold an onion. No. It's not going to get away. Now, how long do you give them? And then double it.")
Game:Narrate("You are taken through a stew, in mime, with tasting.")
Player:ModifyStat("cooking", 4)
folk.warm(Actor, 4)
Game:Wait(0.5)
