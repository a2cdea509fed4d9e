-- Any mod may add a topic, with a storylet that is ON "choice:ul_Town/topics".
local Items = require("ul_Items/items")
local folk, voices = require("ul_folk"), require("ul_voices")

---@param favour string
---@param why string
---@return Condition
local function once_a_day(favour, why)
	return { TYPE = "LUA", WHY = why, TEST = function() return Game:Get(favour .. " " .. Actor.id) ~= Game:Day() end }
end

local is_friend = Actor:GetRelation("ul_liking", Player) >= folk.FRIEND
Game:Say(Actor, is_friend and "Warm" or "Civil", is_friend and "There you are." or "Yes?")
local _, topic = Game:Choose {
	ID = "topics",
	{ ID = "chat", TEXT = "Pass the time of day", CONDITIONS = { once_a_day("chat", "You have passed it once already.") } },
	{ ID = "sweets", TEXT = "Offer the pear drops", CONDITIONS = {
		{ TYPE = "ITEM", ITEM = "ul_sweets", HIDES = true }, once_a_day("sweets", "One bag a day is friendly. Two is a campaign."),
	} },
	{ ID = "leave", TEXT = "Say goodbye" },
}
if topic == "leave" then return end

Game:Set("has_talked", true)
Game:Set(topic .. " " .. Actor.id, Game:Day())
if topic == "chat" then
	local lines = { ID = "small talk " .. Actor.id, table.unpack(voices[Actor.id] or { "It's trying to rain." }) }
	Game:Say(Actor, "Easy", Game:Vary(lines))
	folk.warm(Actor, 3)
else
	Items:take("ul_sweets")
	Game:Narrate(Game:Text("{name} takes one, and then, since you insist, the bag.", { name = Actor }))
	folk.warm(Actor, 6)
end
Game:Wait(0.25)
