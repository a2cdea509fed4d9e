local visit = require("ul_visit")
visit.arrive("ul_boat_loft")
Game:Narrate("The ladder ends in a smell of varnish and old rope.")

local _, choice = Game:Choose {
	{ ID = "caddy", TEXT = "Look in the tea caddy", CONDITIONS = {
		{ TYPE = "LUA", TEST = function() return not assert(World:room()).dark end, WHY = "It is too dark. You need Nan Petch's lantern." },
	} },
	{ ID = "leave", TEXT = "Climb down" },
}
if choice == "caddy" then
	World:open("ul_tea_caddy")
	if World:locate("ul_brass_key") == "ul_tea_caddy" then
		visit.try(World:take("ul_brass_key"))
	else
		Game:Narrate("There is nothing in it now but tea.")
	end
end
visit.leave(choice == "leave" and "ul_clubroom" or nil)
