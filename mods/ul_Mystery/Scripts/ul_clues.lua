World:after("ul_Mystery", "examine", "ul_plinth", function(_, who)
	if World:locate("ul_regatta_cup") == "ul_plinth" then
		return Game:Narrate("The cup is back, with its dent turned to the wall.")
	elseif World:established("ul_cup_was_pawned", who) then
		return Game:Narrate("Dusted again. Somebody wants it ready.")
	end
	World:suppose("ul_inside_job", who)
	Game:Narrate("The plinth has been dusted since the cup went. Burglars do not dust. Someone in the club, then?")
end)

World:before("ul_Mystery", "open", "ul_deed_box", function(box)
	local is_locked = assert(World:get(box)).locked
	if is_locked then Game:Narrate("The Commodore says that the key was lost in the flood. The keyhole is bright with use.") end
end)

World:after("ul_Mystery", "open", "ul_deed_box", function(_, who)
	if World:established("ul_cup_was_pawned", who) then return Game:Narrate("It holds nothing that you have not read.") end
	World:retract("ul_inside_job", who)
	World:establish("ul_cup_was_pawned", who)
	Game:Narrate("Under the mooring fees lies a pawn ticket for one cup, silver, dented. It is signed by Wilf, the boat boy.")
	Game:Narrate("So it was someone in the club. But Wilf? If only you knew more about handwriting.")
end)

World:after("ul_Mystery", "take", "ul_brass_key", function(_, _, times)
	if times == 1 then Game:Narrate("The key is under an inch of tea leaves, and has been oiled.") end
end)
