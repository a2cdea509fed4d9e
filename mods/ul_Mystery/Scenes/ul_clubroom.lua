local visit = require("ul_visit")
visit.arrive("ul_clubroom", "ul_commodore")

if World:established("ul_commodore_did_it") then
	Game:Say("ul_commodore", "Subdued", "Mind the bucket. The roofer comes on Thursday.")
elseif World:known("ul_regatta_cup") then
	Game:Say("ul_commodore", "Brisk", "You again. Caught our burglar?")
else
	Game:Say("ul_commodore", "Brisk", "The Regatta Cup has been stolen. Burglars, from out of town. Nan on the slipway saw nothing, so don't ask her.")
	World:setFamiliar("ul_regatta_cup", true)
end

local box = assert(World:get("ul_deed_box"))
local _, choice = Game:Choose {
	{ ID = "plinth", TEXT = visit.is_cup_back() and "Admire the cup" or "Examine the empty plinth" },
	{ ID = "box", TEXT = box.locked and "Try the deed box" or "Look in the deed box" },
	{ ID = "unlock", TEXT = "Try the brass key in the deed box", CONDITIONS = {
		{ TYPE = "WORLD", KNOWN = "ul_brass_key", HIDES = true },
		{ TYPE = "LUA", TEST = function() return box.locked end, HIDES = true },
		{ TYPE = "WORLD", CARRIES = "ul_brass_key", WHY = "You have not got the key." },
	} },
	{ ID = "stay", TEXT = "Stay, and look round by yourself" },
	{ ID = "leave", TEXT = "Leave" },
}
if choice == "plinth" then
	visit.try(World:examine("ul_plinth"))
elseif choice == "box" and box.open then
	Game:Narrate("Mooring fees, as far down as you care to go.")
elseif choice == "box" then
	visit.try(World:open("ul_deed_box"))
elseif choice == "unlock" then
	World:unlock("ul_deed_box", "ul_brass_key")
	visit.try(World:open("ul_deed_box"))
end
if choice ~= "stay" then visit.leave(choice == "leave" and "ul_slipway" or nil) end
