-- The player's quests. Each one's progress is a variable of this mod, so it outlasts the mod that defined the quest.
local definitions = require("definitions")

---@alias QuestStatus "unstarted"|"active"|"done"|"failed"

---@class Quests
local Quests = {}

---@return Quest
local function quest_of(self, id)
	if self ~= Quests then error("Call it with a colon, as in Quests:start(...).", 3) end
	return definitions.by_id[id] or error(("No enabled mod defines the quest '%s'."):format(id), 3)
end

---@param quest Quest
---@return integer
local function place_of(quest, stage)
	return definitions.place_of(quest, stage) or error(("The quest '%s' has no stage '%s'."):format(quest.ID, stage), 3)
end

---Where a stage that is gone stood among those that are left. After the last, if nothing has taken its place.
---@param quest Quest
---@param saved { place: integer, stages: string[] } the IDs of the stages that the quest had then
---@return integer
local function former_place(quest, saved)
	local place, latest = saved.place, #quest.STAGES + 1
	for was, id in ipairs(saved.stages) do
		local now = definitions.place_of(quest, id)
		if now and was < saved.place then place = now + saved.place - was end
		if now and was > saved.place then latest = math.min(latest, now) end
	end
	return math.min(place, latest)
end

---What is saved under the quest's ID, or else under the latest of its former ones that no quest has now.
---@param quest Quest
---@return table?
local function saved_of(quest)
	local saved, former = Game:Get(quest.ID), quest.FORMER_IDS or {}
	for place = #former, 1, -1 do
		if not (saved or definitions.by_id[former[place]]) then saved = Game:Get(former[place]) end
	end
	return saved
end

---A stage is saved by its ID. An update, or a mod that is turned off, may have taken that away.
---@param quest Quest
---@return QuestStatus status
---@return integer place of the latest stage, or 0
---@return boolean? is_over whether that stage has been passed already, and none is left
local function progress(quest)
	local saved = saved_of(quest)
	if not saved then return "unstarted", 0 end
	local place = definitions.place_of(quest, saved.stage) or former_place(quest, saved)
	return saved.status, math.min(place, #quest.STAGES), place > #quest.STAGES
end

local function title_of(status, was)
	if status == "done" then return Game:Text("Quest done") end
	if status == "failed" then return Game:Text("Quest failed") end
	return was == "unstarted" and Game:Text("New quest") or Game:Text("Quest updated")
end

---@param quest Quest
---@param status QuestStatus
---@param place integer
local function move(quest, status, place)
	local was, left, is_over = progress(quest)
	local stage, text = quest.STAGES[place], quest.NAME
	local stages = {}
	for n, each in ipairs(quest.STAGES) do stages[n] = each.ID end
	Game:Set(quest.ID, { status = status, stage = stage.ID, place = place, stages = stages })
	if status == "active" and stage.TEXT then text = Game:Text("{quest}. {task}", { quest = text, task = stage.TEXT }) end
	if status ~= "active" or not stage.QUIET then
		Game:Notify { Title = title_of(status, was), Text = text, TargetKind = "panel", Target = "quests" }
	end
	if was == "active" and status ~= "failed" and not is_over then Effects:apply(quest.STAGES[left].EFFECTS or {}) end
	if status == "done" then Effects:apply(quest.EFFECTS or {}) end
	Events:emit("questChanged", quest.ID, status, stage.ID)
end

---@param conditions Condition[]?
local function hold(conditions) return conditions ~= nil and Conditions:why(conditions) == nil end

---The call that the quest's conditions now ask for. A stage that is over counts before a failure.
---@param quest Quest
---@return "start"|"advance"|"fail"|nil
local function due(quest)
	local status, place, is_over = progress(quest)
	if status == "unstarted" and hold(quest.STARTS) then return "start" end
	if status ~= "active" then return nil end
	if is_over or hold(quest.STAGES[place].UNTIL) then return "advance" end
	if hold(quest.STAGES[place].FAILS) or hold(quest.FAILS) then return "fail" end
end

---Move every quest whose conditions have come to hold. This happens by itself after each step and at each midnight.
function Quests.update()
	local is_any_due = false
	for _, quest in ipairs(definitions.in_order) do
		local is_sound, call = pcall(due, quest)
		if not is_sound then
			Mods:warn(("A condition of the quest '%s' failed: %s"):format(quest.ID, call))
		elseif call then
			Events:emit("ul_questDue", quest.ID) -- a handler that fails is undone alone, so one quest holds up no other
			is_any_due = true
		end
	end
	if is_any_due then Events:emit("ul_questsTried") end
end

local has_moved = false

---The handlers of the events that `update` raises.
Quests.handlers = {
	ul_questDue = function(id)
		local call = due(definitions.by_id[id])
		while call do
			Quests[call](Quests, id)
			has_moved, call = true, due(definitions.by_id[id])
		end
	end,
	ul_questsTried = function() -- one quest's move may be what another waits for
		if has_moved then
			has_moved = false
			Quests.update()
		end
	end,
}

---Define a quest. If there is one with this ID, change its keys and add to its stages. Call it in Scripts/.
---@param written Quest
function Quests:define(written)
	if self ~= Quests or type(written) ~= "table" then error("Write it as Quests:define { ID = ... }.", 2) end
	local flaw = definitions.add(written)
	if flaw then error(flaw, 2) end
end

---@param id string
---@return Quest?
function Quests:get(id) return definitions.by_id[id] end

---An unknown quest is unstarted, with a warning, since its mod may be off.
---@param id string
---@return QuestStatus status
---@return string? stage the ID of the present stage, or of the one at which it ended
function Quests:status(id)
	if self == Quests and not definitions.by_id[id] then
		Mods:warn(("No enabled mod defines the quest '%s'."):format(id))
		return "unstarted"
	end
	local quest = quest_of(self, id)
	local status, place = progress(quest)
	return status, place > 0 and quest.STAGES[place].ID or nil
end

---Whether the quest has come as far as this stage.
---@param id string
---@param stage string
---@return boolean
function Quests:reached(id, stage)
	local quest = quest_of(self, id)
	local status, place = progress(quest)
	return place >= place_of(quest, stage) or status == "done"
end

---@param id string
---@return boolean started false if it had been started before
function Quests:start(id)
	local quest = quest_of(self, id)
	if progress(quest) ~= "unstarted" then return false end
	move(quest, "active", 1)
	return true
end

---Go on to the next stage, or to a later one by its ID. After the last, the quest is done.
---@param id string
---@param stage string?
---@return boolean moved false unless it is active and short of that stage
function Quests:advance(id, stage)
	local quest = quest_of(self, id)
	local status, place = progress(quest)
	local target = stage and place_of(quest, stage) or place + 1
	if status ~= "active" or target <= place then return false end
	move(quest, quest.STAGES[target] and "active" or "done", math.min(target, #quest.STAGES))
	return true
end

---@param quest Quest
---@param ending QuestStatus
local function finish(quest, ending)
	local status, place = progress(quest)
	if status == "active" then move(quest, ending, place) end
	return status == "active"
end

---@param id string
---@return boolean ended false unless it was active
function Quests:complete(id) return finish(quest_of(self, id), "done") end

---@param id string
---@return boolean ended false unless it was active
function Quests:fail(id) return finish(quest_of(self, id), "failed") end

---The quests that have been started, in the order that they were defined.
---@return { quest: Quest, status: QuestStatus, stage: Stage }[]
function Quests:started()
	local started = {}
	for _, quest in ipairs(definitions.in_order) do
		local status, place = progress(quest)
		if place > 0 then started[#started + 1] = { quest = quest, status = status, stage = quest.STAGES[place] } end
	end
	return started
end

return Quests
