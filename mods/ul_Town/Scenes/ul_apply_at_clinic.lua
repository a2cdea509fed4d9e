local places = require("ul_places")

places.wait_for(places.premises.clinic)
Game:Start("ul_Base/ul_clinic")
