local Quests = require("ul_Quests/quests")
local folk = require("ul_folk")

local first, second, third = table.unpack(folk.friends())
if not third then return Game:Narrate("You count your friends, and then your chairs. For now you have more chairs.") end

Events:emit("ul_sceneSet", "ul_lodgings", first, second, third)
Game:Narrate(Game:Text("{first} has the chair, {second} has the bed, and {third} has your suitcase, which you notice that you have unpacked.",
	{ first = first, second = second, third = third }))
local _, dish = Game:Choose {
	{ ID = "pie", TEXT = "Bring out the pie that you have made", CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "cooking" } } },
	{ ID = "toast", TEXT = "Make toast, in relays" },
}
Game:Say(first, "Content", dish == "pie" and "Nobody speak. I want to remember this." or "It's a long time since anyone burnt something just for me.")
Game:Wait(2)
Game:Narrate("Down on the river the bell rings for the last ferry. You used to know what time that was.")
Game:Say(third, "Easy", "Same again next week? Only you'll need another chair.")
for _, friend in ipairs { first, second, third } do
	folk.warm(friend, dish == "pie" and 15 or 10)
	local home = table.remove(Schedules:usual(friend))
	World:move(friend, home and home.room)
end
Quests:complete("ul_new_in_town")
