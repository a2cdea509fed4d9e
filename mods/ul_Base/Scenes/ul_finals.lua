local doctor = assert(People:get("ul_dr_ferreira"))

Events:emit("ul_sceneSet", "ul_clinic", doctor)
if Qualifications:has("ul_Base/degree_medicine") then
	Game:Say(doctor, "Dry", "You passed. The dream in which you have to sit it again is normal, and lasts about thirty years.")
	return
end
local unready = Knowledge:why("anatomy", 60)
if not Knowledge:has("anatomy", 60) then
	Game:Say(doctor, "Calm", Game:Text("I will not put you in front of the board yet. {why}", { why = unready }))
	return
end

local marks = 0
Game:Narrate("Three examiners sit behind a green cloth. One is Dr Ferreira, who has never seen you before in her life.")

Game:Say(doctor, "Formal", "A bus has left the road. One passenger is screaming about his ankle. One is grey and says not to fuss. Who is first?")
local _, patient = Game:Choose {
	{ ID = "loud", TEXT = "The one who is screaming" },
	{ ID = "quiet", TEXT = "The one who says not to fuss" },
}
if patient == "quiet" then
	marks = marks + 1
	Game:Narrate("Three pens make the same small movement.")
else
	Game:Say(doctor, "Formal", "He has an excellent airway. He has been telling you so.")
end

Game:Narrate("The oldest examiner wakes, and slides a bone across the cloth. It is the size and shape of a cashew.")
local _, bone = Game:Choose {
	{ ID = "name", TEXT = "\"Scaphoid. Left wrist.\"", CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "anatomy", SCORE = 75 } } },
	{ ID = "bluff", TEXT = "Say something long in Latin" },
	{ ID = "admit", TEXT = "\"Wrist, I think. I would look it up.\"" },
}
if bone == "name" then
	marks = marks + 2
	Game:Narrate("He looks at it fondly, and puts it back in his waistcoat.")
elseif bone == "admit" then
	marks = marks + 1
	Game:Narrate("He writes one word, and underlines it. Upside down, it seems to be SAFE.")
else
	Game:Narrate("He speaks Latin. You have told him it is the lesser nostril of the knee.")
end

Game:Say(doctor, "Formal", "Last. A woman of eighty, on nine medicines, has begun to fall over. What do you do?")
local _, treatment = Game:Choose {
	{ ID = "review", TEXT = "Work out which of the nine is doing it", CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "ul_pharmacology" } } },
	{ ID = "listen", TEXT = "Ask her what she thinks has changed", CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "ul_bedside_manner" } } },
	{ ID = "tenth", TEXT = "Prescribe a tenth" },
}
if treatment == "tenth" then
	Game:Say(doctor, "Dry", "A popular answer. It is how she came by the other nine.")
else
	marks = marks + 1
	Game:Narrate("It is the new water tablet. Dr Ferreira coughs, in a way that people who know her would call cheering.")
end

Game:Wait(3)
if marks >= 3 then
	Qualifications:grant("ul_Base/degree_medicine")
	Game:Say(doctor, "Proud", "Congratulations, Doctor. Never admit to it on an aeroplane.")
else
	Game:Say(doctor, "Kind", Game:Text("{marks}, and you needed 3. I failed it twice. Read some pharmacology, listen to some patients, and come back.", { marks = marks }))
end
