-- The ITEM condition and effect, and the inventory.
local Items = require("items")
local M = "ul_Items"

Conditions:define(M, "ITEM", function(condition, who)
	local id, most = condition.ITEM, condition.MAX
	local count, least = Items:count(id, who), condition.MIN or (most and 0 or 1)
	if count < least then return false, Game:Text("Needs {what}.", { what = Items:describe(id, least) }) end
	if most == 0 and count > 0 then return false, Game:Text("Not while you have {item}.", { item = Items:describe(id, 1) }) end
	if most and count > most then return false, Game:Text("Needs at most {what}.", { what = Items:describe(id, most) }) end
	return true
end)

Effects:define(M, "ITEM", function(effect, who, hours)
	local amount = effect.AMOUNT or 1
	local count = math.abs(amount)
	if effect.TRIGGER == "DURATION" then count = math.floor(count * hours) end
	local held = Items:count(effect.ITEM, who)
	if not Items:get(effect.ITEM) then return end
	if amount > 0 then
		Items:give(effect.ITEM, count, who)
	else
		Items:take(effect.ITEM, math.min(count, held), who)
	end
end)

Panels:define(M, "inventory", "Inventory", function(who)
	local rows = {}
	for place, held in ipairs(Items:carried(who)) do
		rows[place] = { title = held.item.NAME, text = held.item.TEXT, value = held.count, action = held.item.ACTION }
	end
	return rows
end)
