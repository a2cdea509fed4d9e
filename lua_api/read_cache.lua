-- Copies of scores and stats, so that reading one again does not cross into Python. kernel/read_cache.py updates them.
local host = require("host")
local ids = require("people").ids
local tables = require("tables")
local internal = tables.internal

local read_cache = {}

local NONE = {}
local mine, scores, stats ---@type table, table<string, table>, table<string, table>
local holders, keys ---@type table[], string[] by slot

function read_cache.clear()
  mine, holders, keys = {}, {}, {}
  scores, stats = { player = mine }, {}
end
read_cache.clear()

---@param slot integer
---@param value number
function read_cache.update(slot, value)
  if holders[slot] then holders[slot][keys[slot]] = value end
end

---@param copies table<string, table>
---@param value number?
---@param slot integer
---@return number? value
local function keep(copies, person, id, value, slot)
  if value then
    local held = copies[person] or {}
    copies[person], held[id] = held, value
    if slot then holders[slot], keys[slot] = held, id end -- a replay gives none
  end
  return value
end

---@return integer? score nil unless the arguments are right and the node exists
local function score_of(id, person)
  person = person == nil and "player" or ids[person] or person
  local score = (scores[person] or NONE)[id]
  if score or type(id) ~= "string" or type(person) ~= "string" then return score end
  local value, slot = internal:holdScore(id, person)
  return keep(scores, person, id, value, slot)
end

-- A lookup here costs less than a call to `type`.
local WHOLE_SCORES = {}
for score = 0, 100 do WHOLE_SCORES[score] = score end

---@type Shortcut
local function has(general, api)
  local default = host.default_score
  return function(self, id, score, person)
    local held, asked = mine[id], WHOLE_SCORES[score]
    -- With a dot for the colon, `id` is no id, so `self` needs no test here.
    if held and asked and person == nil then return held >= asked end
    if score == nil then
      asked = default
    elseif person == nil and ids[score] then
      asked, score, person = default, nil, score
    end
    held = asked and self == api and score_of(id, person)
    if held then return held >= asked end
    return general(self, id, score, person)
  end
end

---@type Shortcut
local function score(general, api)
  return function(self, id, person)
    return self == api and (person == nil and mine[id] or score_of(id, person)) or general(self, id, person)
  end
end

---@type Shortcut
local function get_stat(general)
  return function(self, id)
    local person = ids[self]
    local value = (stats[person] or NONE)[id]
    if value == nil and person and type(id) == "string" then
      local fresh, slot = internal:holdStat(id, person)
      value = keep(stats, person, id, fresh, slot)
    end
    return value or general(self, id)
  end
end

if not host.probed then
  tables.shortcuts.Knowledge = { has = has, score = score, level = score }
  tables.shortcuts.Person = { GetStat = get_stat }
end

return read_cache
