local visit = require("ul_visit")
visit.arrive("ul_slipway", "ul_nan_petch")

local lantern = World:locate("ul_lantern")
local is_here, is_borrowed = lantern == "ul_slipway", lantern == "player"
Game:Narrate(is_here and "Nan Petch is mending a net by the light of a lantern, facing the clubhouse, as she has since before it was built."
	or "Nan Petch is mending a net by feel, and wants you to notice.")

local _, choice = Game:Choose {
	{ ID = "burglars", TEXT = visit.is_cup_back() and "Tell her that the cup is back" or "Ask whether she saw the burglars" },
	{ ID = "members", TEXT = "Ask whether she saw anyone from the club", CONDITIONS = {
		{ TYPE = "LUA", TEST = function() return not World:confirmed("ul_cup_was_pawned") end, HIDES = true },
		{ TYPE = "WORLD", AWARE = "ul_inside_job", WHY = "You have no reason to suspect the club." },
	} },
	{ ID = "lantern", TEXT = is_here and "Borrow her lantern" or "Give back her lantern", CONDITIONS = {
		{ TYPE = "LUA", TEST = function() return is_here or is_borrowed end, WHY = "You have left it somewhere." },
	} },
}
if choice == "burglars" and visit.is_cup_back() then
	Game:Say("ul_nan_petch", "Flat", "I saw it go in. I saw it come out, and all. It's a good spot, this.")
elseif choice == "burglars" then
	Game:Say("ul_nan_petch", "Flat", "No burglars. You want to have a proper look at where it stood, and then ask me a better question.")
elseif choice == "members" then
	Game:Say("ul_nan_petch", "Pleased", "Now you're asking. A blazer went up to the loft at midnight, and put a brass key in the tea caddy. They all look alike in a blazer.")
	World:establish("ul_key_was_hidden")
	World:setFamiliar("ul_brass_key", true)
	Game:Say("ul_nan_petch", "Flat", is_here and "It's black as a boot up there. Take the lantern." or "It's black as a boot up there, but then you've had my lantern.")
	if is_here then World:take("ul_lantern") end
elseif is_here then
	Game:Say("ul_nan_petch", "Flat", "Go on. I can do this with my eyes shut, and mostly do.")
	World:take("ul_lantern")
else
	Game:Say("ul_nan_petch", "Pleased", "That's the first thing that's come back to me since the heron.")
	World:drop("ul_lantern")
end
visit.leave()
