-- Shops: a list of stock, and a menu that any scene can open.
local Items = require("items")
local key_hint = require("key_hint")

---@class Stock
---@field ID string an item's
---@field PRICE number? in place of the item's own
---@field COUNT integer? how many there are; with none, there is no end to them
---@field CONDITIONS Condition[]?

---@class Shop
---@field ID string
---@field TEXT string? narrated when it opens
---@field STOCK (Stock|string)[]?
---@field RESTOCK integer? every so many days, each COUNT is made up again
---@field BUYS boolean? whether it buys what the player has; true if it is not given

---@class Shops
local Shops = {}

local SHOP = { ID = "string", TEXT = "string", STOCK = "table", RESTOCK = "number", BUYS = "boolean" }
local STOCK = { ID = "string", PRICE = "number", COUNT = "number", CONDITIONS = "table" }

---@type table<string, Shop>
local shops = {}

---Copy the keys of one table into another. A wrong one is an error at the line that called the library.
local function fill(target, written, keys, what)
	for key, value in pairs(written) do
		if not keys[key] then error(("%s has no key '%s'. %s"):format(what, key, key_hint(key, keys)), 3) end
		if type(value) ~= keys[key] or keys[key] == "number" and value < 0 then
			local kind = keys[key] == "number" and "number of 0 or more" or keys[key]
			error(("%s needs a %s for %s."):format(what, kind, key), 3)
		end
		if key ~= "STOCK" then target[key] = value end
	end
	return target
end

---@param shop Shop
---@return Stock
local function stock_of(shop, id)
	for _, stock in ipairs(shop.STOCK) do
		if stock.ID == id then return stock --[[@as Stock]] end
	end
	local added = { ID = id }
	table.insert(shop.STOCK, added)
	return added
end

---Define a shop. If there is one with this ID, change its keys and add to its stock. Call it in Scripts/.
---@param written Shop
function Shops:define(written)
	if self ~= Shops or type(written) ~= "table" or not written.ID then error("Write it as Shops:define { ID = ... }.", 2) end
	local shop = fill(shops[written.ID] or { STOCK = {}, BUYS = true }, written, SHOP, "A shop")
	shops[shop.ID] = shop
	for place, stock in pairs(written.STOCK or {}) do
		stock = type(stock) == "string" and { ID = stock } or stock
		if type(place) ~= "number" or type(stock) ~= "table" or not stock.ID then
			error("STOCK must be a list of items' ids, or of tables with an ID.", 2)
		end
		fill(stock_of(shop, stock.ID), stock, STOCK, "An entry of STOCK")
	end
end

---The number of deliveries that the shop has had.
local function delivery(shop) return (shop.RESTOCK or 0) > 0 and Game:Day() // shop.RESTOCK or 0 end

---How many of each item the shop has sold since its last delivery.
---@return table<string, integer>
local function sold_by(shop)
	local sales = Game:Get("shop:" .. shop.ID)
	return sales and sales.delivery == delivery(shop) and sales.sold or {}
end

---@param stock Stock
---@param sold table<string, integer>
---@return integer? left nil if there is no end to them
local function left_of(stock, sold)
	if not stock.COUNT then return nil end
	local left = stock.COUNT - (sold[stock.ID] or 0)
	for _, id in ipairs(Items:formerIds(stock.ID)) do left = left - (sold[id] or 0) end
	return left
end

---@param shop Shop
---@param stock Stock
local function buy(shop, stock)
	local done, why = Items:buy(stock.ID, 1, Player, stock.PRICE)
	if why then
		Game:Narrate(why)
	elseif done and stock.COUNT then
		local sold = sold_by(shop)
		sold[stock.ID] = (sold[stock.ID] or 0) + 1
		Game:Set("shop:" .. shop.ID, { delivery = delivery(shop), sold = sold })
	end
end

---What the shop pays: never more than it asks, or the player could mint money.
local function offer_for(shop, id)
	local worth = Items:worth(id)
	for _, stock in ipairs(shop.STOCK) do
		if worth and stock.ID == id and stock.PRICE then worth = math.min(worth, stock.PRICE) end
	end
	return worth
end

---@param shop Shop
local function menu(shop)
	local options, sold = {}, sold_by(shop)
	for _, stock in ipairs(shop.STOCK) do
		---@cast stock Stock
		local item, left = Items:get(stock.ID), left_of(stock, sold)
		local price = item and (stock.PRICE or item.PRICE)
		if not (item and price) then
			Mods:warn(("The shop '%s' stocks '%s', which is no item, or has no PRICE."):format(shop.ID, stock.ID))
		elseif not left or left > 0 then
			local gaps = { item = item.NAME, price = price, left = left }
			local conditions = { table.unpack(stock.CONDITIONS or {}) }
			conditions[#conditions + 1] = { TYPE = "STAT", STAT = "money", MIN = price }
			options[#options + 1] = {
				ID = "buy:" .. item.ID,
				TEXT = left and Game:Text("Buy {item} for {price} ({left} left)", gaps)
					or Game:Text("Buy {item} for {price}", gaps),
				CONDITIONS = conditions,
			}
		end
	end
	for _, held in ipairs(shop.BUYS and Items:carried() or {}) do
		local gaps = { item = held.item.NAME, price = offer_for(shop, held.item.ID), count = held.count }
		if gaps.price and gaps.price > 0 then
			local text = Game:Text("Sell {item} for {price} (you have {count})", gaps)
			options[#options + 1] = { ID = "sell:" .. held.item.ID, TEXT = text }
		end
	end
	options[#options + 1] = { ID = "leave", TEXT = Game:Text("Leave the shop") }
	return options
end

---Let the player buy and sell until they leave. Only a scene may. The options' ids are buy:ITEM, sell:ITEM and leave.
---@param id string
function Shops:open(id)
	if self ~= Shops then error("Call it with a colon, as in Shops:open(...).", 2) end
	local shop = shops[id] or error(("No enabled mod defines the shop '%s'."):format(id), 2)
	if shop.TEXT then Game:Narrate(shop.TEXT) end
	while true do
		local _, answer = Game:Choose(menu(shop))
		local trade, item = (answer or ""):match("^(%a+):(.+)$")
		if trade == "buy" then
			buy(shop, stock_of(shop, item))
		elseif trade == "sell" then
			Items:sell(item, 1, Player, offer_for(shop, item))
		else
			return
		end
	end
end

return Shops
