-- Quests as mods write them.

---@class Stage
---@field ID string
---@field TEXT string? what the player is to do
---@field UNTIL Condition[]? once these hold, the stage is over
---@field FAILS Condition[]? once these hold, the quest has failed
---@field EFFECTS Effect[]? applied when the stage is over
---@field ACTION string? an action that the log offers
---@field QUIET boolean? it begins with no notification
---@field BEFORE string? for a stage that is added to a quest, the one that it goes before

---@class Quest
---@field ID string
---@field NAME string?
---@field TEXT string? what the log says once it is done
---@field STAGES Stage[]?
---@field STARTS Condition[]? once these hold, it starts; an empty list always holds
---@field FAILS Condition[]?
---@field EFFECTS Effect[]? applied when it is done
---@field FORMER_IDS string[]? the IDs that it had in earlier versions, the latest last

local definitions = {
	by_id = {}, ---@type table<string, Quest>
	in_order = {}, ---@type Quest[]
}

local TEXT, LIST, IDS, FLAG = "text", "a list of tables", "a list of ids", "true or false"
local QUEST = {
	ID = TEXT, NAME = TEXT, TEXT = TEXT, STAGES = LIST, STARTS = LIST, FAILS = LIST, EFFECTS = LIST, FORMER_IDS = IDS,
}
local STAGE = { ID = TEXT, TEXT = TEXT, UNTIL = LIST, FAILS = LIST, EFFECTS = LIST, ACTION = TEXT, BEFORE = TEXT, QUIET = FLAG }

---@return boolean
local function is_of_kind(value, kind)
	if kind == FLAG then return type(value) == "boolean" end
	if kind == TEXT then return type(value) == "string" end
	if type(value) ~= "table" then return false end
	for place, item in pairs(value) do
		if type(place) ~= "number" or type(item) ~= (kind == IDS and "string" or "table") then return false end
	end
	return true
end

---@param key any one that is not among the keys
---@param keys table<string, string>
---@return string
local function key_hint(key, keys)
	local upper, names = tostring(key):upper(), {}
	if keys[upper] then return ("Did you mean '%s'?"):format(upper) end
	for name in pairs(keys) do names[#names + 1] = name end
	table.sort(names)
	return ("It takes %s."):format(table.concat(names, ", "))
end

---@return string? flaw
local function flaw_in(written, keys, what)
	for key, value in pairs(written) do
		if not keys[key] then return ("A %s has no key '%s'. %s"):format(what, key, key_hint(key, keys)) end
		if not is_of_kind(value, keys[key]) then return ("%s of a %s must be %s."):format(key, what, keys[key]) end
	end
	if not written.ID then return ("A %s needs an ID."):format(what) end
end

---@param quest Quest
---@param id string?
---@return integer?
function definitions.place_of(quest, id)
	for place, stage in ipairs(quest.STAGES) do
		if stage.ID == id then return place end
	end
end

---@param quest Quest
---@param written Stage
---@return string? flaw
local function add_stage(quest, written)
	local flaw = flaw_in(written, STAGE, "stage")
	if flaw then return flaw end
	local place = definitions.place_of(quest, written.ID)
	if not place then
		place = not written.BEFORE and #quest.STAGES + 1 or definitions.place_of(quest, written.BEFORE)
		if not place then return ("The quest '%s' has no stage '%s'."):format(quest.ID, written.BEFORE) end
		table.insert(quest.STAGES, place, {})
	end
	for key, value in pairs(written) do quest.STAGES[place][key] = value end
end

---Add a quest, or merge this into the one that has its ID.
---@param written Quest
---@return string? flaw
function definitions.add(written)
	local flaw = flaw_in(written, QUEST, "quest")
	if flaw then return flaw end
	local quest = definitions.by_id[written.ID] or { NAME = written.ID, STAGES = {} }
	for key, value in pairs(written) do
		if key ~= "STAGES" then quest[key] = value end
	end
	for _, stage in ipairs(written.STAGES or {}) do flaw = flaw or add_stage(quest, stage) end
	if flaw or #quest.STAGES == 0 then return flaw or ("The quest '%s' needs STAGES."):format(quest.ID) end
	if not definitions.by_id[quest.ID] then table.insert(definitions.in_order, quest) end
	definitions.by_id[quest.ID] = quest
	Mods:declareId("quest", quest.ID)
	for _, stage in ipairs(quest.STAGES) do Mods:declareId(quest.ID .. " stage", stage.ID) end
end

return definitions
