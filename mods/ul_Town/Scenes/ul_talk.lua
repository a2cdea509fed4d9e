local folk = require("ul_folk")

local LONGEST_MENU = 12

local present, options = folk.present(), {}
if #present == 0 then return Game:Narrate("There is nobody here.") end
if #present == 1 then return Game:Call("ul_topics", present[1]) end

for place = 1, math.min(#present, LONGEST_MENU) do options[place] = { ID = present[place].id, TEXT = present[place].name } end
Game:Call("ul_topics", present[Game:Choose(options)])
