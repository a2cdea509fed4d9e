-- The ITEM condition and effect, and the inventory.
local Items = require("items")
local M = "ul_Items"
local SLACK = 1e-9 -- so that ten tenths make one

local function check(clause, ...)
	if type(clause.ITEM) ~= "string" then error("An ITEM condition or effect needs an item's ID as its ITEM.", 0) end
	for _, key in ipairs { ... } do
		if clause[key] ~= nil and type(clause[key]) ~= "number" then
			error(("%s must be a number, in a condition or effect on the item '%s'."):format(key, clause.ITEM), 0)
		end
	end
end

Conditions:define(M, "ITEM", function(condition, who)
	check(condition, "MIN", "MAX")
	local id, most = condition.ITEM, condition.MAX
	local count, least = Items:count(id, who), condition.MIN or (most and 0 or 1)
	if count < least then return false, Game:Text("Needs {what}.", { what = Items:describe(id, least) }) end
	if most == 0 and count > 0 then return false, Game:Text("Not while you have {item}.", { item = Items:describe(id, 1) }) end
	if most and count > most then return false, Game:Text("Needs at most {what}.", { what = Items:describe(id, most) }) end
	return true
end, { "ITEM", "MIN", "MAX" }, { ITEM = "item" })

---The whole items that an effect has earned. What is left of one is carried to its next hour.
local function earned(effect, who, share)
	local key = ("part:%s/%s/%s"):format(who.id, effect.ITEM, share < 0 and "-" or "+")
	local total = Game:Get(key, 0) + math.abs(share)
	local count = math.floor(total + SLACK)
	Game:Set(key, total - count > SLACK and total - count or nil)
	return count
end

Effects:define(M, "ITEM", function(effect, who, hours)
	check(effect, "AMOUNT")
	local amount = effect.AMOUNT or 1
	local held = Items:count(effect.ITEM, who)
	if not Items:get(effect.ITEM) then return end
	local count = effect.TRIGGER == "DURATION" and earned(effect, who, amount * hours) or math.abs(amount)
	if amount > 0 then
		Items:give(effect.ITEM, count, who)
	else
		Items:take(effect.ITEM, math.min(count, held), who)
	end
end, { "AMOUNT" }, { ITEM = "item" })

Panels:define(M, "inventory", "Inventory", function(who)
	local rows = {}
	for place, held in ipairs(Items:carried(who)) do
		rows[place] = { title = held.item.NAME, text = held.item.TEXT, value = held.count, action = held.item.ACTION }
	end
	return rows
end)
