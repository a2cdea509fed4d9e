local visit = require("ul_visit")
visit.arrive("ul_slipway")
Game:Narrate("Nan Petch is mending a net by the light of a lantern, facing the clubhouse, as she has since before it was built.")

local _, choice = Game:Choose {
	{ ID = "burglars", TEXT = "Ask whether she saw the burglars" },
	{ ID = "members", TEXT = "Ask whether she saw anyone from the club", CONDITIONS = {
		{ TYPE = "WORLD", AWARE = "ul_inside_job", WHY = "You have no reason to suspect the club." },
	} },
	{ ID = "lantern", TEXT = "Borrow her lantern" },
}
if choice == "burglars" then
	Game:Say("ul_nan_petch", "Flat", "No burglars. You want to have a proper look at where it stood, and then ask me a better question.")
elseif choice == "members" then
	Game:Say("ul_nan_petch", "Pleased", "Now you're asking. A blazer went up to the loft at midnight, and put a brass key in the tea caddy. They all look alike in a blazer.")
	World:establish("ul_key_was_hidden")
	World:setFamiliar("ul_brass_key", true)
	Game:Say("ul_nan_petch", "Flat", "It's black as a boot up there. Take the lantern.")
	World:take("ul_lantern")
else
	Game:Say("ul_nan_petch", "Flat", "Go on. I can do this with my eyes shut, and mostly do.")
	World:take("ul_lantern")
end
visit.leave()
