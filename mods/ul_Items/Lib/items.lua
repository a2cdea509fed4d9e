-- Counted items. Each count is a variable of this mod, so it outlasts the mod that defined the item.
local key_hint = require("key_hint")

---@class Item
---@field ID string
---@field NAME string? its ID, if it has none
---@field TEXT string?
---@field PRICE number? with none, it cannot be bought or sold
---@field SELLS_FOR number? half of PRICE, rounded down, if it is not given
---@field ACTION string? an action that the inventory offers beside it
---@field FORMER_IDS string[]? the IDs that it had in earlier versions, under which saves may hold it

---@class Items
local Items = {}

local KEYS = {
	ID = "string", NAME = "string", TEXT = "string", PRICE = "number", SELLS_FOR = "number", ACTION = "string",
	FORMER_IDS = "table",
}

---@type table<string, Item>, Item[]
local by_id, in_order = {}, {}

---The item that each former ID has become.
---@type table<string, string>
local renamed = {}

---Raise an error at the line that called the library.
local function expect(holds, message, ...)
	if not holds then error(message:format(...), 3) end
end

---@return Item item
---@return integer count
---@return Person person
local function arguments(self, id, count, who, price)
	if self ~= Items then error("Call it with a colon, as in Items:give(...).", 3) end
	if not by_id[id] then error(("No enabled mod defines the item '%s'."):format(id), 3) end
	if who == nil and type(count) == "table" then count, who = nil, count end
	local whole = count == nil and 1 or type(count) == "number" and math.tointeger(count)
	if not whole or whole < 0 then error(("A count must be a whole number of 0 or more, not %s."):format(count), 3) end
	if price ~= nil and not (type(price) == "number" and price >= 0) then
		error(("A price must be a number of 0 or more, not %s."):format(price), 3)
	end
	local person = who == nil and Player or type(who) == "string" and People:get(who) or who
	if type(person) ~= "table" then error(("There is no person '%s'."):format(who), 3) end
	return by_id[id], whole, person
end

---@param who Person|string|nil
local function variable(id, who)
	who = type(who) == "table" and who.id or who or "player"
	return who == "player" and id or who .. "/" .. id
end

---A sum that wrapped round would lose them all.
local function plus(count, amount) return count + math.min(amount, math.maxinteger - count) end

---Former IDs are read here, and not moved at a load, which would miss the people of a mod that is off.
---@param item Item
---@param who Person|string|nil
---@return integer
local function held(item, who)
	local count = Game:Get(variable(item.ID, who), 0)
	if not item.FORMER_IDS then return count end
	for _, id in ipairs(Items:formerIds(item.ID)) do count = plus(count, Game:Get(variable(id, who), 0)) end
	return count
end

---@param item Item
---@param person Person
local function change(item, amount, person)
	if amount == 0 then return end
	local count = plus(held(item, person), amount)
	Game:Set(variable(item.ID, person), count > 0 and count or nil)
	for _, id in ipairs(Items:formerIds(item.ID)) do Game:Set(variable(id, person), nil) end
	if person.id == "player" then
		Game:Notify {
			Title = amount > 0 and Game:Text("Gained") or Game:Text("Parted with"),
			Text = Items:describe(item.ID, math.abs(amount)),
			TargetKind = "panel",
			Target = "inventory",
		}
	end
	Events:emit("itemChanged", item.ID, count, amount, person.id)
end

---Define an item, or change some keys of one. Call it in Scripts/.
---@param written Item
function Items:define(written)
	expect(self == Items and type(written) == "table", "Write it as Items:define { ID = ... }.")
	for key, value in pairs(written) do
		if not KEYS[key] then error(("An item has no key '%s'. %s"):format(key, key_hint(key, KEYS)), 2) end
		expect(type(value) == KEYS[key], "%s of an item must be a %s.", key, KEYS[key])
		expect(KEYS[key] ~= "number" or value >= 0, "%s of an item must be 0 or more.", key)
	end
	expect(written.ID, "An item needs an ID.")
	for place, id in pairs(written.FORMER_IDS or {}) do
		expect(type(place) == "number" and type(id) == "string", "FORMER_IDS of an item must be a list of ids.")
		expect((renamed[id] or written.ID) == written.ID, "'%s' is already a former ID of '%s'.", id, renamed[id])
		renamed[id] = written.ID
	end
	if not by_id[written.ID] then
		by_id[written.ID] = { ID = written.ID, NAME = written.ID }
		in_order[#in_order + 1] = by_id[written.ID]
		Mods:declareId("item", written.ID)
	end
	for key, value in pairs(written) do by_id[written.ID][key] = value end
end

---@param id string
---@return Item?
function Items:get(id) return by_id[id] end

---Those of the item's FORMER_IDS that no item has now, each once.
---@param id string
---@return string[]
function Items:formerIds(id)
	local ids, seen = {}, {}
	for _, former in ipairs(by_id[id] and by_id[id].FORMER_IDS or {}) do
		if not (by_id[former] or seen[former]) then ids[#ids + 1], seen[former] = former, true end
	end
	return ids
end

---The item's name, with the count if that is not 1.
---@param id string
---@param count integer
---@return string
function Items:describe(id, count)
	local name = by_id[id] and by_id[id].NAME or tostring(id)
	return count == 1 and name or Game:Text("{item} × {count}", { item = name, count = count })
end

---An unknown item counts 0, with a warning, since its mod may be off.
---@param id string
---@param who Person|string|nil
---@return integer
function Items:count(id, who)
	expect(self == Items, "Call it with a colon, as in Items:count(...).")
	if by_id[id] then return held(by_id[id], who) end
	Mods:warn(("No enabled mod defines the item '%s'."):format(id))
	return 0
end

---What the person has, in the order that the items were defined.
---@param who Person|string|nil
---@return { item: Item, count: integer }[]
function Items:carried(who)
	local carried = {}
	for _, item in ipairs(in_order) do
		local count = held(item, who)
		if count > 0 then carried[#carried + 1] = { item = item, count = count } end
	end
	return carried
end

---@param id string
---@param count integer? 1 if it is not given
---@param who Person|string|nil
function Items:give(id, count, who) change(arguments(self, id, count, who)) end

---Takes all that is asked for, or nothing.
---@param id string
---@param count integer?
---@param who Person|string|nil
---@return boolean done
---@return string? why
function Items:take(id, count, who)
	local item, wanted, person = arguments(self, id, count, who)
	if Items:count(id, person) < wanted then
		return false, Game:Text("Needs {what}.", { what = Items:describe(id, wanted) })
	end
	change(item, -wanted, person)
	return true
end

---@param id string
---@param count integer?
---@param who Person|string|nil
---@param price number? for each, in place of the item's own
---@return boolean done
---@return string? why
function Items:buy(id, count, who, price)
	local item, wanted, person = arguments(self, id, count, who, price)
	price = price or item.PRICE
	if not price then return false, Game:Text("{item} is not for sale.", { item = item.NAME }) end
	local why = Conditions:why({ { TYPE = "STAT", STAT = "money", MIN = price * wanted } }, person)
	if why then return false, why end
	person:ModifyStat("money", -price * wanted)
	change(item, wanted, person)
	return true
end

---What a shop pays for one, or nil if none would buy it.
---@param id string
---@return number?
function Items:worth(id)
	local item = arguments(self, id)
	return item.SELLS_FOR or item.PRICE and math.floor(item.PRICE / 2)
end

---@param id string
---@param count integer?
---@param who Person|string|nil
---@param price number? for each, in place of what it is worth
---@return boolean done
---@return string? why
function Items:sell(id, count, who, price)
	local item, wanted, person = arguments(self, id, count, who, price)
	price = price or Items:worth(id)
	if not price then return false, Game:Text("{item} cannot be sold.", { item = item.NAME }) end
	local done, why = Items:take(id, wanted, person)
	if done then person:ModifyStat("money", price * wanted) end
	return done, why
end

return Items
