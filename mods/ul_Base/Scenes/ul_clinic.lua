local rota = require("ul_rota")
local doctor = assert(People:get("ul_dr_ferreira"))

local OPENS = 9
local CASES = {
	"A boy has a bead up his nose. His brother, asked how it happened, demonstrates.",
	"A roofer reports a slight twinge. You count three broken ribs.",
	"Mrs Lam has brought her tablets, her late husband's tablets and the cat's, in one jar.",
	"Mr Abbott has taken up oysters.",
}

---@param job string
---@return boolean hired
local function apply(job)
	local hired, why = Jobs:hire(job)
	Game:Say(doctor, "Brisk", hired and "Weekdays at nine. Wear shoes you are not fond of." or Game:Text("Not yet. {why}", { why = why }))
	return hired
end

local function post()
	return { ID = "doctor", TEXT = Jobs:current() and "Apply to be a junior doctor, giving up the job you have" or "Apply to be a junior doctor",
		CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "anatomy", SCORE = 60 } } }
end

Events:emit("ul_sceneSet", "ul_clinic", doctor)
Game:Narrate("The Canal Street clinic has eleven chairs and nineteen people waiting.")

local job = Jobs:current()
if job ~= "doctor" and job ~= "ul_first_aider" then
	Game:Narrate("A card on the desk says STAFF WANTED (FULL TIME, NO OTHER JOB). It has been laminated.")
	local _, wanted = Game:Choose {
		{ ID = "apply", TEXT = job and "Apply to be a first aider, giving up the job you have" or "Apply to be a first aider",
			CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "first_aid" } } },
		post(),
		{ ID = "talk", TEXT = "Knock on Dr Ferreira's door" },
		{ ID = "leave", TEXT = "Leave before you catch something" },
	}
	if wanted == "talk" then Game:Start("ul_Base/ul_doctor", doctor) end
	if wanted == "leave" then Events:emit("ul_sceneSet", "ul_canal_street") end
	if wanted == "talk" or wanted == "leave" then return end
	if not apply(wanted == "doctor" and "doctor" or "ul_first_aider") then return end
end

local options = {
	{ ID = "shift", TEXT = "Work your next shift" },
	{ ID = "week", TEXT = "Work the rest of the week", CONDITIONS = { rota.has_shifts_left(OPENS) } },
	{ ID = "promote", TEXT = "Ask for promotion" },
	{ ID = "talk", TEXT = "Knock on Dr Ferreira's door" },
	{ ID = "leave", TEXT = "Go home" },
}
if Jobs:current() ~= "doctor" then table.insert(options, 4, post()) end

local _, plan = Game:Choose(options)
if plan == "shift" then
	Game:Narrate(CASES[math.random(#CASES)])
	rota.work_shift(OPENS)
elseif plan == "week" then
	Game:Narrate(Game:Text("{case} The other days are much the same.", { case = CASES[math.random(#CASES)] }))
	rota.work_week(OPENS)
elseif plan == "promote" then
	local promoted, why = Jobs:promote()
	Game:Say(doctor, "Dry", promoted and "Yes. You are promoted. It is the same work, but now it is your fault." or Game:Text("No. {why}", { why = why }))
elseif plan == "doctor" then
	apply("doctor")
elseif plan == "talk" then
	Game:Start("ul_Base/ul_doctor", doctor)
else
	Events:emit("ul_sceneSet", "ul_lodgings")
end
