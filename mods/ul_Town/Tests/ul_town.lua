local Items, Quests = require("ul_Items/items"), require("ul_Quests/quests")
local rota = require("ul_Base/ul_rota")

---@param id string
---@return number
local function liking(id) return assert(People:get(id)):GetRelation("ul_liking", Player) end

Test:case("a new game begins at home, with leads", function()
	Test:equal(World:locate(Player), "ul_lodgings")
	Test:equal({ Quests:status("ul_new_in_town") }, { "active", "talk" })
	Test:equal({ Quests:status("ul_medicine") }, { "active", "help" })
end)

Test:case("the shop is locked at night, and its keeper is at home", function()
	rota.wait_until(23)
	Test:equal((World:go("ul_shop")), false)
	Test:equal(Actions:why("ul_go_shopping"), "Lam's Stores is open from eight until six.")
	Test:equal(World:locate("ul_mrs_lam"), "ul_lock_cottages")
end)

Test:case("a scene brings the player and its people together", function()
	rota.wait_until(23)
	Test:play("ul_Base/ul_doctor", { "flee" })
	Test:equal(World:people("ul_clinic"), { "player", "ul_dr_ferreira", "ul_mr_abbott" })
end)

Test:case("a shift is worked at the workplace, from its hour", function()
	Knowledge:grant("first_aid", 25)
	Jobs:hire("ul_first_aider")
	Jobs:work()
	Test:equal({ World:locate(Player), Game:Hour() }, { "ul_clinic", 17 })
end)

Test:case("someone who is a little late still works today", function()
	Knowledge:grant("first_aid", 25)
	rota.wait_until(9.25)
	Test:play("ul_Base/ul_clinic", { "apply", "shift" })
	Test:equal({ Game:Day(), Jobs:shifts() }, { 0, 1 })
end)

Test:case("the bicycle earns money, and the lamp speeds up study", function()
	Player:SetStat("money", 180)
	Test:play("ul_shop", { "buy:ul_bicycle", "buy:ul_reading_lamp", "leave" })
	Actions:run("ul_deliver_parcels")
	Test:equal(Player:GetStat("money"), 24)
	Actions:run("ul_study_by_lamp", { target = "first_aid", hours = 8 })
	Test:equal(Knowledge:score("first_aid"), 15)
end)

Test:case("talk and pear drops each win liking", function()
	Items:give("ul_sweets")
	Test:play("ul_topics", { "chat" }, "ul_wilf")
	Test:play("ul_topics", { "sweets" }, "ul_wilf")
	Test:equal({ liking("ul_wilf"), Items:count("ul_sweets") }, { 19, 0 })
end)

Test:case("what one person saw comes back from another", function()
	Test:play("ul_purse", { "keep" }, "ul_wilf")
	Game:Wait(24 * 14 + 2)
	Test:equal(World:confirmed("ul_kept_the_purse"), false)
	World:go("ul_shop")
	Test:contains(Test:play(nil, { "let" }), "about purses")
	Test:equal(World:source("ul_kept_the_purse") ~= "ul_wilf" and World:confirmed("ul_kept_the_purse"), true)
end)

Test:case("three friends come to supper", function()
	for _, id in ipairs { "ul_wilf", "ul_mrs_lam", "ul_mr_abbott" } do
		World:familiarize(id)
		assert(People:get(id)):SetRelation("ul_liking", Player, 30)
	end
	Quests:advance("ul_new_in_town", "supper")
	rota.wait_until(19)
	Actions:run("ul_give_supper")
	Test:play(nil, { "toast" })
	Test:equal((Quests:status("ul_new_in_town")), "done")
	Test:equal(World:people("ul_lodgings"), { "player" })
end)

Test:case("an umbrella is worth more than a newspaper", function()
	Items:give("ul_umbrella")
	Test:play("ul_rain", { "umbrella" }, "ul_wilf")
	Test:play("ul_rain", { "paper" }, "ul_mr_abbott")
	Test:equal({ liking("ul_wilf"), liking("ul_mr_abbott") }, { 22, 13 })
end)
