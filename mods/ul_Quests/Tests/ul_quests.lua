local Quests = require("quests")

local function errand()
	Player:SetStat("money", 0)
	Quests:define {
		ID = "test_errand",
		NAME = "An errand",
		EFFECTS = { { STAT = "money", AMOUNT = 5 } },
		STAGES = {
			{ ID = "ask", TEXT = "Ask about it." },
			{ ID = "save", TEXT = "Save 10.", UNTIL = { { TYPE = "STAT", STAT = "money", MIN = 10 } } },
		},
	}
end

Test:case("a quest goes through its stages, and pays once", function()
	errand()
	Test:equal(Quests:advance("test_errand"), false)
	Quests:start("test_errand")
	Quests:advance("test_errand", "save")
	Test:equal(Quests:advance("test_errand", "save"), false)
	Player:SetStat("money", 10)
	Quests:update()
	Test:equal({ Quests:status("test_errand") }, { "done", "save" })
	Test:equal(Quests:complete("test_errand"), false)
	Test:equal(Player:GetStat("money"), 15)
end)

Test:case("a failed quest pays nothing, and does not start again", function()
	errand()
	Effects:apply { { QUEST = "test_errand" }, { QUEST = "test_errand", DO = "fail" }, { QUEST = "test_errand" } }
	Test:equal(Conditions:why { { TYPE = "QUEST", QUEST = "test_errand", IS = "failed" } }, nil)
	Test:equal(Player:GetStat("money"), 0)
end)

Test:case("another mod puts a stage in between", function()
	errand()
	Quests:define { ID = "test_errand", STAGES = { { ID = "think", TEXT = "Think it over.", BEFORE = "save" } } }
	Quests:start("test_errand")
	Quests:advance("test_errand")
	Test:equal({ Quests:status("test_errand") }, { "active", "think" })
	Test:equal(Quests:reached("test_errand", "save"), false)
end)
