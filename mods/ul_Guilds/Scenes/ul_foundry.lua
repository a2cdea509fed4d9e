local master = assert(People:get("ul_master_orrery"))
Events:emit("ul_sceneSet", "ul_casting_floor", master)
World:go("ul_casting_floor")

-- The first visit is an interview, and the answer becomes the player's upbringing.
if not Growth:tier("ul_bellfounders") then
	Game:Narrate("A woman with no eyebrows is listening to a bell that stopped ringing a minute ago.")
	Game:Say(master, "Brisk", "Anyone can learn the start of this trade. I want to know who'll stay for the end. What did you fall asleep to, as a child?")
	local _, background = Game:Choose {
		{ ID = "forge", TEXT = "A hammer, through the wall" },
		{ ID = "choir", TEXT = "Evensong, from the second row" },
		{ ID = "print", TEXT = "The press, under the floor" },
	}
	if background == "forge" then
		Growth:influence("ul_forge_child")
		Game:Say(master, "Approving", "Then you know which end of a fire to stand at.")
	elseif background == "choir" then
		Growth:influence("ul_choir_child")
		Game:Say(master, "Interested", "You winced when you came in. That was the tenor. It's a hair flat.")
	else
		Growth:influence("ul_print_child")
		Game:Say(master, "Relieved", "You can read backwards? There's a church upriver dedicated to Saint Retep.")
	end
	Growth:join("ul_bellfounders")
	Game:Say(master, "Brisk", "You're an apprentice. One lesson a week in each craft, and go home at night. Nothing sets while you keep stirring it.")
else
	Game:Say(master, "Brisk", "Quietly. Something is cooling.")
end

local _, errand = Game:Choose {
	{ ID = "lesson", TEXT = "Ask for a lesson in founding" },
	{ ID = "work", TEXT = Jobs:current() and "Ask for paid work, giving up the job you have" or "Ask for paid work", CONDITIONS = {
		{ TYPE = "LUA", WHY = "You work here already.", TEST = function() return Jobs:current() ~= "ul_foundry_hand" end },
	} },
	{ ID = "apprentices", TEXT = "Talk to the other apprentices" },
	{ ID = "leave", TEXT = "Let her listen" },
}
if errand == "lesson" then
	local taught, why = Growth:lesson("ul_bellfounders", "ul_founding")
	Game:Narrate(taught and "She moves your thumb half an inch. You are no better yet, but you can see how you might be." or tostring(why))
elseif errand == "work" then
	local hired, why = Jobs:hire("ul_foundry_hand")
	Game:Narrate(hired and "She hands you a broom, as if it were a sword." or tostring(why))
elseif errand == "apprentices" then
	for _, id in ipairs { "ul_garrow", "ul_sedge", "ul_withy" } do
		Events:emit("ul_sceneSet", "ul_casting_floor", id)
		Game:Say(id, "Frank", Growth:describe("ul_founding", id))
	end
else
	Game:Narrate("She has already stopped hearing you.")
end
