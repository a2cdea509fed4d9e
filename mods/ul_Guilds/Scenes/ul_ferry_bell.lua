-- The guild's quest. Its rewards are fame, which opens the higher tiers, and a lesson that no fee can buy.
local master = assert(People:get("ul_master_orrery"))
Events:emit("ul_sceneSet", "ul_casting_floor", master)
World:go("ul_casting_floor")

Game:Say(master, "Weary", "The ferryman rings his bell with the boathook, and he's done it a mischief again. Fog's due. Go and see.")
Events:emit("ul_sceneSet", "ul_towpath")
Game:Narrate("The bell says 'clack'. A crack runs up from the lip, through the name of the donor.")
local _, remedy = Game:Choose {
	{ ID = "drill", TEXT = "Drill the end of the crack, so that it goes no further" },
	{ ID = "recast", TEXT = "Carry it back and cast it afresh",
	  CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "ul_founding", SCORE = 50 } } },
	{ ID = "tune", TEXT = "Cut away the cracked lip, and tune what is left",
	  CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "ul_tuning" } } },
}
local fame, craft = 10, "ul_founding"
if remedy == "drill" then
	fame = 5
	Game:Wait(2)
	Game:Narrate("It now says 'clonk', which carries nearly to the other bank.")
elseif remedy == "recast" then
	Game:Wait(10)
	Game:Narrate("It comes out of the mould like a chestnut. You give the donor back both halves of his name.")
else
	craft = "ul_tuning"
	Game:Wait(5)
	Game:Narrate("It is a smaller bell, and a third higher. Two dogs and the ferry answer it.")
end

Player:ModifyStat("ul_guild_fame", fame)
Player:ModifyStat("money", 3 * fame)
Growth:train(craft)
Events:emit("ul_sceneSet", "ul_casting_floor", master)
Events:emit("ul_witnessed", "ul_mended_the_ferry_bell", master)
Game:Say(master, "Warm", "I heard it from here. Now sit down, and I'll tell you what I'd have done.")
Game:Narrate(Growth:describe(craft))
