Test:case("the player is asked their name", function()
	Test:play("mygame_arrival", { "Sam" })
	Test:equal(Player.name, "Sam")
end)

Test:case("ten coins end the game", function()
	Player:SetStat("money", 10)
	Test:contains(Test:play("mygame_ferry", { "pay" }, "mygame_skipper"), "Across the water")
end)
