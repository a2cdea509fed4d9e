local folk, places = require("ul_folk"), require("ul_places")

---@param item string
---@return Condition
local function owns(item) return { TYPE = "ITEM", ITEM = item, HIDES = true } end

local RESTED = { TYPE = "STAT", STAT = "energy", MIN = 30 }
local BY_DAY = { TYPE = "TIME", FROM = 6, TO = 20, WHY = "It is too dark for the river." }

return {
	{
		ID = "ul_talk", NAME = "Talk to someone here", HOURS = 0,
		CONDITIONS = { { TYPE = "LUA", WHY = "There is nobody here.", TEST = function() return #folk.present() > 0 end } },
		EFFECTS = { { SCENE = "ul_Town/ul_talk" } },
	},
	{
		ID = "ul_linger", NAME = "Watch the world go by", HOURS = 1,
		CONDITIONS = { { TYPE = "LUA", WHY = "The world does not come through your room.", TEST = function() return places.here() ~= "ul_lodgings" end } },
	},
	{
		ID = "ul_go_shopping", NAME = "Shop at Lam's Stores", HOURS = 0.25,
		CONDITIONS = { places.open(places.premises.shop) },
		EFFECTS = { { SCENE = "ul_Town/ul_shop" } },
	},
	{
		ID = "ul_eat_pasty", NAME = "Eat a pasty", HOURS = 0.25,
		CONDITIONS = { owns("ul_pasty") },
		EFFECTS = { { ITEM = "ul_pasty", AMOUNT = -1 }, { STAT = "energy", AMOUNT = 30 } },
	},
	{
		ID = "ul_study_by_lamp", NAME = "Study under the lamp", HOURS = 2, MIN_HOURS = 1, MAX_HOURS = 8,
		CONDITIONS = { owns("ul_reading_lamp") },
		EFFECTS = { places.at("ul_lodgings"), { KNOWLEDGE = "$target", AMOUNT = 1.5, TRIGGER = "DURATION" } },
	},
	{
		ID = "ul_deliver_parcels", NAME = "Deliver Mrs Lam's parcels", HOURS = 2, COOLDOWN = 16,
		CONDITIONS = { owns("ul_bicycle"), places.open(places.premises.shop), RESTED },
		EFFECTS = {
			places.at("ul_market_square"),
			{ STAT = "money", AMOUNT = 24 }, { STAT = "fitness", AMOUNT = 1 }, { STAT = "energy", AMOUNT = -12 },
			{ RELATION = "ul_liking", FROM = "ul_mrs_lam", AMOUNT = 1 },
		},
	},
	{
		ID = "ul_row", NAME = "Take the skiff out", HOURS = 2,
		CONDITIONS = { owns("ul_skiff"), BY_DAY, RESTED },
		EFFECTS = { places.at("ul_towpath"), { STAT = "fitness", AMOUNT = 6 }, { STAT = "energy", AMOUNT = -10 } },
	},
	{
		ID = "ul_give_supper", NAME = "Have your friends round to supper", HOURS = 1,
		CONDITIONS = {
			{ TYPE = "QUEST", QUEST = "ul_new_in_town", STAGE = "supper", HIDES = true },
			{ TYPE = "TIME", FROM = 17, TO = 22, WHY = "Supper is between five and ten." },
		},
		EFFECTS = { places.at("ul_lodgings"), { SCENE = "ul_Town/ul_supper" } },
	},
}
