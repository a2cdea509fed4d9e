local folk = require("ul_folk")

Game:Narrate("A large grey cat is going down the canal on a tea tray, with no sign of alarm. Its collar says LAM'S STORES.")
local _, way = Game:Choose {
	{ ID = "umbrella", TEXT = "Hook the tray with your umbrella", CONDITIONS = { { TYPE = "ITEM", ITEM = "ul_umbrella" } } },
	{ ID = "wade", TEXT = "Go in after it" },
	{ ID = "watch", TEXT = "Assume that it knows what it is doing" },
}
if way == "watch" then
	Game:Narrate("It steps off at the lock, like a commuter.")
else
	Game:Narrate(way == "wade" and "The canal is three feet deep, and two of them are mud. The cat walks ashore over you." or "The cat disembarks, and does not tip.")
	Game:Say(Actor, "Impressed", "Wait until I tell people.")
	if way == "wade" then Player:ModifyStat("energy", -10) end
	folk.warm(assert(People:get("ul_mrs_lam")), 12)
	Events:emit("ul_witnessed", "ul_rescued_the_cat", Actor, "ul_mrs_lam")
end
folk.part(0.5)
