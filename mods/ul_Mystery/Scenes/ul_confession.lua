local visit = require("ul_visit")
visit.arrive("ul_clubroom", "ul_commodore")

if not World:established("ul_commodore_did_it") then
	Game:Say("ul_commodore", "Brisk", "If you have something to say, come back when you know what it is.")
	return visit.leave()
end

World:examine("ul_minute_book")
Game:Narrate("You open the minute book in front of him. Whoever wrote \"Wilf\" on the pawn ticket crossed the f twice. So has every \"fees\" for twenty years.")
Game:Say("ul_commodore", "Grey", "It was the cup or the roof. I meant to have it back by the regatta. I should not have used the boy's name.")

local _, choice = Game:Choose {
	{ ID = "committee", TEXT = "Tell the committee" },
	{ ID = "wilf", TEXT = "Have him tell Wilf himself" },
}
if choice == "committee" then
	Game:Narrate("The committee accepts his resignation, redeems the cup, and finds that nobody else will take the minutes.")
else
	Game:Narrate("Wilf takes it well, and a seat in the first eight. The Commodore's watch goes to the pawnshop, and the cup comes home.")
end
World:move("ul_regatta_cup", "ul_plinth")
World:familiarize("ul_regatta_cup")
Events:emit("ul_witnessed", "ul_found_the_cup", "ul_commodore", "ul_nan_petch")
Game:Notify { Title = "Mystery solved", Text = "The Regatta Cup" }
visit.leave()
