local places = require("ul_places")

places.wait_for(places.premises.foundry)
Game:Start("ul_Guilds/ul_foundry")
