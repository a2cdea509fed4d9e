-- What turns up as the player walks about.
local folk, when = require("ul_folk"), require("ul_when")

local STREETS, HERE, LEISURE, OUTDOORS = when.STREETS, when.HERE, when.AT_LEISURE, when.OUTDOORS
local HAS_HEARD = { TYPE = "LUA", WHY = "They have heard nothing new of you.", TEST = function(who) return folk.hearsay(who) ~= nil end }

---@param id string
---@return Condition
local function other_than(id) return { TYPE = "LUA", TEST = function(who) return who.id ~= id end } end

local storylets = {
	{
		ID = "ul_gossip", SCENE = "ul_gossip", PRIORITY = 1, CONDITIONS = { LEISURE }, CAST = { HERE, HAS_HEARD },
		ON = { "room:ul_heron", "room:ul_shop", "room:ul_clinic", table.unpack(STREETS) },
	},
	{
		ID = "ul_cat", SCENE = "ul_cat", ON = { "room:ul_canal_street", "action:ul_linger" }, ONCE = true, CHANCE = 0.5,
		CONDITIONS = { LEISURE, when.at("ul_canal_street") }, CAST = { HERE, other_than("ul_mrs_lam") },
	},
	{
		ID = "ul_purse", SCENE = "ul_purse", ON = { "room:ul_market_square", "action:ul_linger" }, ONCE = true, CHANCE = 0.5,
		CONDITIONS = { LEISURE, when.at("ul_market_square") }, CAST = { HERE, other_than("ul_mr_abbott") },
	},
	{ ID = "ul_rain", SCENE = "ul_rain", ON = STREETS, CHANCE = 0.15, COOLDOWN = 96, CONDITIONS = { LEISURE, OUTDOORS }, CAST = { HERE } },
	{
		ID = "ul_abbott", SCENE = "ul_abbott", ON = STREETS, CHANCE = 0.3, COOLDOWN = 120,
		CONDITIONS = { LEISURE, OUTDOORS }, ACTOR = "ul_mr_abbott", CAST = { HERE },
	},
	{
		ID = "ul_bandage", SCENE = "ul_bandage", ON = STREETS, ONCE = true,
		CONDITIONS = { LEISURE, OUTDOORS }, CAST = { HERE, when.knows("first_aid", 75) },
	},
	{
		ID = "ul_loan", SCENE = "ul_loan", ON = STREETS, ONCE = true,
		CONDITIONS = { LEISURE, { TYPE = "STAT", STAT = "money", MAX = 10 } }, CAST = { HERE, when.likes(25), other_than("ul_pip_orrery") },
	},
	{
		ID = "ul_cold_shoulder", SCENE = "ul_cold_shoulder", ON = STREETS, CHANCE = 0.5, COOLDOWN = 72,
		CONDITIONS = { LEISURE, OUTDOORS }, CAST = { HERE, { TYPE = "RELATION", RELATION = "ul_liking", MAX = 6 } },
	},
	{
		ID = "ul_ferry", SCENE = "ul_ferry", ON = "room:ul_towpath", ONCE = true, CHANCE = 0.5,
		CONDITIONS = { LEISURE, when.DAYLIGHT, { TYPE = "LUA", WHY = "You have only just come.", TEST = function() return Game:Day() >= 7 end } },
	},
	{
		ID = "ul_small_hours", SCENE = "ul_small_hours", ON = STREETS, CHANCE = 0.5, COOLDOWN = 48,
		CONDITIONS = { LEISURE, OUTDOORS, { TYPE = "TIME", FROM = 23, TO = 5 } },
	},
}

if Mods:has("ul_Guilds") then
	storylets[#storylets + 1] = {
		ID = "ul_clock", SCENE = "ul_clock", ON = STREETS, ONCE = true, CHANCE = 0.5,
		CONDITIONS = { LEISURE, OUTDOORS }, CAST = { HERE, { TYPE = "STAT", STAT = "ul_ear", MIN = 70 } },
	}
end

return storylets
