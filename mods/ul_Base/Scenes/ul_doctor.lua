local doctor = assert(People:get("ul_dr_ferreira"))

local function first_lesson()
	Events:emit("ul_sceneSet", "ul_clinic", "ul_mr_abbott")
	Game:Narrate("Before you can say why you came, a man walks in with a tea towel round his hand. It used to be a white tea towel.")
	Game:Say(doctor, "Brisk", "Mr Abbott. Avocado again? You, by the door. My nurse is at lunch. Gloves on, and do something.")
	local _, first = Game:Choose {
		{ ID = "press", TEXT = "Press hard on the cut, and keep pressing" },
		{ ID = "peek", TEXT = "Unwrap it for a proper look" },
		{ ID = "flee", TEXT = "Remember an appointment elsewhere" },
	}
	if first == "flee" then
		Game:Say(doctor, "Calm", "Better now than half-way through. Come back when you like. He will have done it again.")
		return
	elseif first == "peek" then
		Game:Narrate("You get a proper look. So does the ceiling.")
		Game:Say(doctor, "Dry", "And now we know it is blood. Pad back on, and lean on it.")
	else
		Game:Say(doctor, "Pleased", "Good. Harder than is polite.")
	end

	Game:Narrate("Mr Abbott has gone the colour of candle wax. He says, to nobody, that he has never felt better.")
	local _, second = Game:Choose {
		{ ID = "floor", TEXT = "Lie him down with his feet on the chair" },
		{ ID = "chat", TEXT = "Keep him talking about the avocado" },
	}
	if second == "floor" then
		Game:Say(doctor, "Pleased", "Nobody has ever fallen off the floor. That is about a third of medicine.")
	else
		Game:Narrate("It was for his daughter. She visits on Mondays and he wants her to think he eats well. Then he faints, quite trustingly, onto you.")
		Game:Say(doctor, "Thoughtful", "Six years, and I did not know he had a daughter. Next time ask him lying down.")
		Knowledge:learn("ul_bedside_manner", 8)
	end
	Game:Narrate("She stitches him, then keeps you for hours with a rubber torso called Gerald.")
	Game:Wait(4)
	Knowledge:grant("first_aid", first == "press" and second == "floor" and 30 or 25)
	Game:Say(doctor, "Brisk", "There is a job here, if you want it. Ask at the desk.")
	Game:Narrate("(Next: ask for work at the clinic's desk.)")
end

local function tutorial()
	Game:Say(doctor, "Brisk", "You have until I finish this sandwich.")
	local _, topic = Game:Choose {
		{ ID = "career", TEXT = "Ask how a person becomes a doctor" },
		{ ID = "bones", TEXT = "Ask to be shown round the skeleton" },
		{ ID = "drugs", TEXT = "Ask what is in the locked cupboard",
			CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "anatomy", SCORE = 50 } } },
		{ ID = "why", TEXT = "Ask why she stays" },
	}
	if topic == "career" then
		Game:Say(doctor, "Calm", "Anatomy, until you dream in it. Then I can take you on as a junior, and you can sit your finals.")
		Game:Narrate(Knowledge:why("anatomy", 60) or "You already dream in it.")
		Game:Narrate("(Next: study anatomy, at home or at a library desk. Then sit the medical finals.)")
	elseif topic == "bones" then
		Game:Narrate("The skeleton has two left feet, owing to a dispute with the supplier. The sandwich lasts two hours.")
		Game:Wait(2)
		Knowledge:learn("anatomy", 4)
	elseif topic == "drugs" then
		Game:Say(doctor, "Dry", "Top shelf, things that stop a heart. Bottom shelf, things that start one. Some are on both. Take notes.")
		Game:Wait(2)
		Knowledge:learn("ul_pharmacology", 4)
	else
		Game:Say(doctor, "Quiet", "I came for six months. Then somebody's baby had a cough, and I wanted to see how it turned out. She is a solicitor.")
		Game:Wait(0.5)
		Knowledge:learn("ul_bedside_manner", 1)
	end
end

Events:emit("ul_sceneSet", "ul_clinic", doctor)
Game:Narrate("Dr Ferreira's room at the Canal Street clinic holds a couch, a skeleton, and a fern that is beyond her help.")
if Knowledge:has("first_aid") then
	tutorial()
else
	first_lesson()
end
