local Items = require("items")

local function stocked()
	Items:define { ID = "test_rope", NAME = "Rope", PRICE = 5 }
	Items:define { ID = "test_key", NAME = "Key" }
	Player:SetStat("money", 12)
end

Test:case("taking is all or nothing", function()
	stocked()
	Items:give("test_rope", 2)
	Test:equal({ Items:take("test_rope", 3) }, { false, "Needs Rope × 3." })
	Test:equal(Items:take("test_rope"), true)
	Test:equal(Items:count("test_rope"), 1)
end)

Test:case("an item costs its price, and sells for half", function()
	stocked()
	Test:equal(Items:buy("test_rope", 2), true)
	Test:equal(Items:buy("test_rope"), false)
	Items:sell("test_rope")
	Test:equal({ Player:GetStat("money"), Items:count("test_rope") }, { 4, 1 })
end)

Test:case("an item with no price is not traded", function()
	stocked()
	Items:give("test_key")
	Test:equal({ Items:sell("test_key") }, { false, "Key cannot be sold." })
	Test:equal({ Items:buy("test_key") }, { false, "Key is not for sale." })
end)

Test:case("the effect gives, the condition asks and the panel shows", function()
	stocked()
	local two = { { TYPE = "ITEM", ITEM = "test_rope", MIN = 2 } }
	Test:equal(Conditions:why(two), "Needs Rope × 2.")
	Effects:apply { { ITEM = "test_rope", AMOUNT = 2 } }
	Test:equal(Conditions:why(two), nil)
	local rows = Panels:get("inventory")
	Test:equal(rows[#rows], { title = "Rope", value = 2 })
end)
