local GOOD_TRIAL = { "honest", "pell", "burn", "accept" }

---@return integer?
local function rank()
	return (select(2, Jobs:current()))
end

Test:case("a good trial and one week make a bartender", function()
	Test:play("ynl_trial_shift", GOOD_TRIAL)
	Test:play("ynl_bar", { "week" })
	Test:equal(Player:GetStat("money"), 20 + 5 * 45)
	Test:play("ynl_bar", { "promote" })
	Test:equal(rank(), 2)
	Test:equal(Player:GetStat("ynl_reputation"), 4 + 5)
end)

Test:case("a poor trial can be saved with a mop", function()
	Test:play("ynl_trial_shift", { "bluff", "money", "fish", "mop", "accept" })
	Test:play("ynl_bar", { "week" })
	Test:play("ynl_bar", { "promote" })
	Test:equal(rank(), 2)
end)

Test:case("hiding broken glass loses the job", function()
	Test:play("ynl_trial_shift", { "bluff", "pell", "hide" })
	Test:equal(Jobs:current() == "ynl_bar_staff", false)
end)

Test:case("one shift is not enough for promotion", function()
	Test:play("ynl_trial_shift", GOOD_TRIAL)
	Test:play("ynl_bar", { "shift" })
	Test:play("ynl_bar", { "promote" })
	Test:equal(Player:GetStat("money"), 20 + 45)
	Test:equal(rank(), 1)
end)

Test:case("the story runs from the trial to head bartender", function()
	Test:play("ynl_trial_shift", GOOD_TRIAL)
	Test:play("ynl_bar", { "week" })
	Test:play("ynl_bar", { "promote" })
	Test:play("ynl_last_orders", { "ask", "walk" })
	Test:play("ynl_bar", { "week" })
	Test:play("ynl_cellar_lesson", { "measure", "sugar" })
	Test:play("ynl_bar", { "promote" })
	Test:play("ynl_critic", { "ask", "toddy" })
	for _ = 1, 3 do Test:play("ynl_bar", { "week" }) end
	Test:play("ynl_cocktail_list", { "sherry", "tea", "joan" })
	Test:play("ynl_bar", { "promote" })
	Test:equal(rank(), 4)
end)

Test:case("Tam's advice keeps up with what you know", function()
	Jobs:hire("ynl_bar_staff")
	for _, step in ipairs {
		{ "ynl_bar_work", 25, "close up" }, { "ynl_bar_work", 50, "cellar" }, { "ynl_mixology", 25, "night off" }, { "ynl_mixology", 50, "gap on the list" },
	} do
		Knowledge:grant(step[1], step[2])
		Test:contains(Test:play("ynl_bar", { "talk" }), step[3])
	end
end)
