local folk = require("ul_folk")

Game:Say(Actor, "Brisk", "You have a blister. I can hear it. Sit on that, and watch, because I shall do it once.")
Game:Narrate("It takes a minute, a plaster and a cut like a swallow's tail. You had not known that there was a right way.")
Knowledge:learn("first_aid", 3)
folk.warm(Actor, 3)
folk.part(0.25)
