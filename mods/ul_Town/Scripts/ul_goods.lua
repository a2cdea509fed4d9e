local Items, Shops = require("ul_Items/items"), require("ul_Items/shops")

local GOODS = {
	{ ID = "ul_pasty", NAME = "Pasty", PRICE = 3, ACTION = "ul_eat_pasty", TEXT = "Mutton at one end and apple at the other. Worth three ordinary meals." },
	{ ID = "ul_sweets", NAME = "Bag of pear drops", PRICE = 4, ACTION = "ul_talk", TEXT = "For offering. Nobody in Bell Ferry has ever refused one." },
	{ ID = "ul_umbrella", NAME = "Umbrella", PRICE = 12, TEXT = "Big enough for two, which is the point of it." },
	{ ID = "ul_reading_lamp", NAME = "Reading lamp", PRICE = 60, ACTION = "ul_study_by_lamp", TEXT = "Two hours under it are worth three without." },
	{ ID = "ul_bicycle", NAME = "Delivery bicycle", PRICE = 120, ACTION = "ul_deliver_parcels", TEXT = "Mrs Lam pays for a round a day, and it soon pays for itself." },
	{ ID = "ul_skiff", NAME = "Skiff", PRICE = 450, ACTION = "ul_row", TEXT = "Twelve feet of larch. People talk in a boat." },
}

local stock = {}
for place, item in ipairs(GOODS) do
	Items:define(item)
	local is_one_enough = item.PRICE > 10
	stock[place] = { ID = item.ID, CONDITIONS = is_one_enough and { { TYPE = "ITEM", ITEM = item.ID, MAX = 0, HIDES = true } } or nil }
end
Shops:define { ID = "ul_lams", STOCK = stock }
