-- Conditions that the storylets share.
local places = require("ul_places")

local when = {
	STREETS = { "room:ul_canal_street", "room:ul_market_square", "room:ul_towpath", "action:ul_linger" },
	HERE = { TYPE = "HERE" },
	DAYLIGHT = { TYPE = "TIME", FROM = 7, TO = 20 },
	---The player has come of their own accord, and has not just met with something else.
	AT_LEISURE = {
		TYPE = "LUA", WHY = "You have other things on your mind.",
		TEST = function() return Game:Get("is_settled", false) and not Game:Get("is_led") and places.now() >= Game:Get("quiet_until", 0) end,
	},
	OUTDOORS = {
		TYPE = "LUA", WHY = "You are not in the street.",
		TEST = function() return ({ ul_canal_street = true, ul_market_square = true, ul_towpath = true })[places.here()] == true end,
	},
}

---@param room string
---@return Condition
function when.at(room) return { TYPE = "WORLD", AT = room } end

---@param least number
---@return Condition
function when.likes(least) return { TYPE = "RELATION", RELATION = "ul_liking", MIN = least } end

---@param node string
---@param score number
---@return Condition
function when.knows(node, score) return { TYPE = "KNOWLEDGE", KNOWLEDGE = node, SCORE = score } end

return when
