-- Moves quests on as the game changes, and adds the QUEST condition and effect and the quest log.
local Quests = require("quests")
local M = "ul_Quests"

local STATUSES = { unstarted = true, active = true, done = true, failed = true }
local CALLS = { start = true, advance = true, complete = true, fail = true }
for status in pairs(STATUSES) do Mods:declareId("quest status", status) end
for call in pairs(CALLS) do Mods:declareId("quest command", call) end

for _, event in ipairs { "stepEnded", "dayStarted", "actionDone", "gameLoaded", "newGame" } do
	Events:on(M, event, Quests.update)
end
for event, handler in pairs(Quests.handlers) do Events:on(M, event, handler) end

Conditions:define(M, "QUEST", function(condition)
	local id, wanted = condition.QUEST, condition.IS or not condition.REACHED and "active"
	if wanted and not STATUSES[wanted] then
		error(("IS of the condition on '%s' must be unstarted, active, done or failed, not %s."):format(id, wanted))
	end
	local status, stage = Quests:status(id)
	local quest = Quests:get(id)
	if not quest then return wanted == "unstarted" end
	local holds = (not wanted or status == wanted)
		and (not condition.STAGE or Quests:reached(id, condition.STAGE) and stage == condition.STAGE)
		and (not condition.REACHED or Quests:reached(id, condition.REACHED))
	if holds then return true end
	if wanted == "done" then return false, Game:Text("Finish the quest {quest} first.", { quest = quest.NAME }) end
	return false, Game:Text("Not at this point of the quest {quest}.", { quest = quest.NAME })
end, { "QUEST", "IS", "STAGE", "REACHED" }, { QUEST = "quest", IS = "quest status", STAGE = "{QUEST} stage", REACHED = "{QUEST} stage" })

Effects:define(M, "QUEST", function(effect)
	local id, call = effect.QUEST, effect.DO or effect.STAGE and "advance" or "start"
	if not CALLS[call] then
		error(("DO of the effect on '%s' must be start, advance, complete or fail, not %s."):format(id, call))
	end
	if Quests:get(id) then
		Quests[call](Quests, id, effect.STAGE)
	else
		Mods:warn(("No enabled mod defines the quest '%s'."):format(id))
	end
end, { "DO", "STAGE" }, { QUEST = "quest", DO = "quest command", STAGE = "{QUEST} stage" })

Panels:define(M, "quests", "Quests", function(who)
	local rows, ended = {}, {}
	for _, each in ipairs(who.id == "player" and Quests:started() or {}) do
		local name = each.quest.NAME
		if each.status == "active" then
			rows[#rows + 1] = { title = name, text = each.stage.TEXT, action = each.stage.ACTION }
		elseif each.status == "done" then
			ended[#ended + 1] = { title = name, text = each.quest.TEXT, value = Game:Text("Done") }
		else
			ended[#ended + 1] = { title = name, value = Game:Text("Failed") }
		end
	end
	return table.move(ended, 1, #ended, #rows + 1, rows)
end)
