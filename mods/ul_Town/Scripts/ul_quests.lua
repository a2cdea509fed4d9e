-- What to do next. Each stage ends on how the game stands, so any order of play, and any save, finds its place.
local Quests = require("ul_Quests/quests")
local folk, when = require("ul_folk"), require("ul_when")
local M = "ul_Town"

-- Each quest's first stage is a lead, which a new game starts with. Only the player can take one up, so its conditions are
-- tested here after each step, and not by ul_Quests at every midnight of a long wait.
---@type { id: string, stages: Stage[], taken: Condition[] }[]
local leads = {}

---@param mod string that the quest is about
---@param quest Quest
local function define(mod, quest)
	if not Mods:has(mod) then return end
	local lead = quest.STAGES[1]
	leads[#leads + 1] = { id = quest.ID, stages = quest.STAGES, taken = lead.UNTIL }
	lead.QUIET, lead.UNTIL = true, nil
	Quests:define(quest)
end

---@param test fun(): boolean
---@return Condition[]
local function once(test) return { { TYPE = "LUA", TEST = test } } end

---@return Condition[]
local function job(id, rank) return { { TYPE = "JOB", JOB = id, RANK = rank } } end

define(M, {
	ID = "ul_new_in_town", NAME = "New in town", TEXT = "You live here. It seems to have been decided.",
	STAGES = {
		{ ID = "talk", TEXT = "Go out into Canal Street, and talk to someone.", ACTION = "ul_talk",
		  UNTIL = once(function() return Game:Get("has_talked", false) end) },
		{ ID = "shop", TEXT = "Look in at Lam's Stores, on Market Square.", ACTION = "ul_go_shopping",
		  UNTIL = once(function() return Game:Get("has_shopped", false) end) },
		{ ID = "news", TEXT = "Do something worth repeating. Give it a night or two, and walk about until it comes back to you.", ACTION = "ul_linger",
		  UNTIL = once(folk.is_talked_about) },
		{ ID = "friends", TEXT = "Bring three people to a liking of 30. Talk helps, and so do pear drops.", ACTION = "ul_talk",
		  UNTIL = once(function() return #folk.friends() >= 3 end) },
		{ ID = "supper", TEXT = "Have your friends round to supper.", ACTION = "ul_give_supper" },
	},
})

define(M, {
	ID = "ul_medicine", NAME = "The clinic", TEXT = "People now show you things at parties.",
	STAGES = {
		{ ID = "help", TEXT = "Dr Ferreira is short of a pair of hands.", ACTION = "ul_see_doctor", UNTIL = { when.knows("first_aid", 25) } },
		{ ID = "anatomy", TEXT = "Reach Anatomy 60, by study or by working at the clinic as a first aider.", ACTION = "ul_go_to_clinic",
		  QUIET = true, UNTIL = { when.knows("anatomy", 60) } },
		{ ID = "finals", TEXT = "Pass the medical finals. Pharmacology or a bedside manner will help.", ACTION = "ul_sit_finals",
		  UNTIL = { when.knows("degree_medicine", 100) } },
		{ ID = "consultant", TEXT = "Work as a doctor until you are made a consultant.", ACTION = "ul_go_to_clinic", UNTIL = job("doctor", 2) },
	},
})

define("ynl_Nightlife", {
	ID = "ul_heron", NAME = "The Late Heron", TEXT = "You have the keys, even the little one.",
	STAGES = {
		{ ID = "trial", TEXT = "Odile needs a glass collector. Ask her for a trial shift.", ACTION = "ynl_go_to_bar", UNTIL = job("ynl_bar_staff", 1) },
		{ ID = "bartender", TEXT = "Work a week, and ask Odile for promotion.", ACTION = "ynl_go_to_bar", UNTIL = job("ynl_bar_staff", 2) },
		{ ID = "bar_work", TEXT = "Reach Bar work 50. Shifts teach it, and so does closing up.", ACTION = "ynl_go_to_bar",
		  UNTIL = { when.knows("ynl_bar_work", 50) } },
		{ ID = "lesson", TEXT = "Ask Tam for a lesson in mixing drinks.", ACTION = "ynl_ask_tam", UNTIL = { when.knows("ynl_mixology", 25) } },
		{ ID = "practice", TEXT = "Reach Mixology 50. Cover Tam's night off, and practise.", ACTION = "ynl_mix_drinks",
		  UNTIL = { when.knows("ynl_mixology", 50) } },
		{ ID = "list", TEXT = "Get a drink of your own on the list.", ACTION = "ynl_pitch_drink", UNTIL = { when.knows("ynl_cocktail_list", 100) } },
		{ ID = "keys", TEXT = "Work your way up to head bartender.", ACTION = "ynl_go_to_bar", UNTIL = job("ynl_bar_staff", 4) },
	},
})

---@return Condition[]
local function tier(number) return { { TYPE = "GUILD", GUILD = "ul_bellfounders", TIER = number } } end

---@return Condition[]
local function fame(least) return { { TYPE = "STAT", STAT = "ul_guild_fame", MIN = least } } end

define("ul_Guilds", {
	ID = "ul_bellfounders", NAME = "The Bellfounders", TEXT = "Something of yours will still be ringing in five hundred years.",
	STAGES = {
		{ ID = "interview", TEXT = "Master Orrery is looking for an apprentice who will stay.", ACTION = "ul_visit_foundry", UNTIL = tier(1) },
		{ ID = "founding", TEXT = "Reach Founding 25, by study or as a foundry hand. Lessons make it go faster.", ACTION = "ul_visit_foundry",
		  UNTIL = { when.knows("ul_founding", 25) } },
		{ ID = "ferry", TEXT = "Earn a fame of 10 on the ferry bell, which cracks about once a fortnight.", ACTION = "ul_mend_ferry_bell", UNTIL = fame(10) },
		{ ID = "journeyman", TEXT = "Ask to be made a journeyman.", ACTION = "ul_ask_for_promotion", UNTIL = tier(2) },
		{ ID = "fame", TEXT = "Keep the ferry bell ringing until your fame is 30.", ACTION = "ul_mend_ferry_bell", UNTIL = fame(30) },
		{ ID = "fellow", TEXT = "Ask to be made a fellow.", ACTION = "ul_ask_for_promotion", UNTIL = tier(3) },
	},
})

-- A clue may be found without the one before it, so each of these also holds once a later one does.
local function is_cup_back() return World:locate("ul_regatta_cup") == "ul_plinth" end
local function has_ticket() return World:confirmed("ul_cup_was_pawned") or is_cup_back() end
local function has_found_key() return World:locate("ul_brass_key") ~= "ul_tea_caddy" or has_ticket() end
local function knows_of_key() return World:known("ul_brass_key") or has_found_key() end
local function suspects() return World:aware("ul_inside_job") and World:known("ul_regatta_cup") or knows_of_key() end

define("ul_Mystery", {
	ID = "ul_regatta_cup", NAME = "The Regatta Cup", TEXT = "It is back on its plinth.",
	STAGES = {
		{ ID = "plinth", TEXT = "The rowing club has lost its cup. Call there, and look at where it stood.", ACTION = "ul_visit_clubroom", UNTIL = once(suspects) },
		{ ID = "witness", TEXT = "Ask Nan Petch whom she saw.", ACTION = "ul_visit_slipway", UNTIL = once(knows_of_key) },
		{ ID = "key", TEXT = "Take a light up to the boat loft, and find the key.", ACTION = "ul_visit_loft", UNTIL = once(has_found_key) },
		{ ID = "box", TEXT = "Find what the brass key opens.", ACTION = "ul_visit_clubroom", UNTIL = once(has_ticket) },
		{ ID = "signature", TEXT = "Study Handwriting, and work out who signed the pawn ticket.", ACTION = "ul_name_the_thief", UNTIL = once(is_cup_back) },
	},
})

-- A game that is well under way goes straight to its stage, without a notice for each one before it.
local function follow_leads()
	for _, lead in ipairs(leads) do
		local stages, place = lead.stages, 2
		if select(2, Quests:status(lead.id)) == stages[1].ID and not Conditions:why(lead.taken) then
			while place < #stages and not Conditions:why(stages[place].UNTIL) do place = place + 1 end
			Quests:advance(lead.id, stages[place].ID)
		end
	end
end

local function begin()
	for _, lead in ipairs(leads) do Quests:start(lead.id) end
	follow_leads()
end

Events:on(M, "newGame", begin)
Events:on(M, "gameLoaded", begin)
Events:on(M, "stepEnded", follow_leads)
Events:on(M, "ul_witnessed", Quests.update) -- so that the log moves with the deed, and the scene has the last word
