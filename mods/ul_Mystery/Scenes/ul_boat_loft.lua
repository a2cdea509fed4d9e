local visit = require("ul_visit")
visit.arrive("ul_boat_loft")
Game:Narrate("The ladder ends in a smell of varnish and old rope.")

local _, choice = Game:Choose {
	{ ID = "caddy", TEXT = "Look in the tea caddy", CONDITIONS = {
		{ TYPE = "WORLD", CARRIES = "ul_lantern", WHY = "It is too dark. There was a lantern on the slipway." },
	} },
	{ ID = "leave", TEXT = "Climb down" },
}
if choice == "caddy" then
	World:open("ul_tea_caddy")
	visit.try(World:take("ul_brass_key"))
end
visit.leave()
