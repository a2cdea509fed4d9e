local visit = require("ul_visit")
visit.arrive("ul_clubroom")

if World:established("ul_commodore_did_it") then
	Game:Say("ul_commodore", "Subdued", "Mind the bucket. The roofer comes on Thursday.")
elseif World:known("ul_regatta_cup") then
	Game:Say("ul_commodore", "Brisk", "You again. Caught our burglar?")
else
	Game:Say("ul_commodore", "Brisk", "The Regatta Cup has been stolen. Burglars, from out of town. Nan on the slipway saw nothing, so don't ask her.")
	World:setFamiliar("ul_regatta_cup", true)
end

local _, choice = Game:Choose {
	{ ID = "plinth", TEXT = "Examine the empty plinth" },
	{ ID = "box", TEXT = "Try the deed box" },
	{ ID = "unlock", TEXT = "Try the brass key in the deed box", CONDITIONS = {
		{ TYPE = "WORLD", KNOWN = "ul_brass_key", HIDES = true },
		{ TYPE = "WORLD", CARRIES = "ul_brass_key", WHY = "You have not got the key." },
	} },
	{ ID = "stay", TEXT = "Stay, and look round by yourself" },
	{ ID = "leave", TEXT = "Leave" },
}
if choice == "plinth" then
	visit.try(World:examine("ul_plinth"))
elseif choice == "box" then
	visit.try(World:open("ul_deed_box"))
elseif choice == "unlock" then
	World:unlock("ul_deed_box", "ul_brass_key")
	visit.try(World:open("ul_deed_box"))
end
if choice ~= "stay" then visit.leave() end
