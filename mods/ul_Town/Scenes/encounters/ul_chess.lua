local folk = require("ul_folk")

Game:Say(Actor, "Mild", "I have been watching you lose, and I think I can show you how to do it more slowly.")
Game:Narrate("He takes back your last nine moves, explaining each as though it had been someone else's, and a hardened offender's.")
Player:ModifyStat("intelligence", 3)
folk.warm(Actor, 6)
folk.part(0.5)
