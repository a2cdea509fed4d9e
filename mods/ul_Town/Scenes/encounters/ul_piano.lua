local folk = require("ul_folk")

Game:Narrate("When you lift your hands, somebody has put a hat on the piano, and somebody else has put money in the hat.")
local is_good = Knowledge:has("music", 50)
Game:Narrate(is_good and "A woman has missed her train on purpose." or "There is also a note. It says THAT WILL DO.")
Player:ModifyStat("money", is_good and 18 or 4)
folk.part(0.25)
