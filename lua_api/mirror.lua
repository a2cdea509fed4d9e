-- Copies of scores and stats, so that reading one again does not cross into Python. core/mirror.py drops stale ones.
local host = require("host")
local ids = require("people").ids
local tables = require("tables")
local internal = tables.internal

local mirror = {}

local NONE = {}
local mine, scores, stats ---@type table, table<string, table>, table<string, table>

function mirror.clear()
  mine = {}
  scores, stats = { player = mine }, {}
end
mirror.clear()

---@param kind "score"|"stat"
---@param person string
---@param id string
function mirror.drop(kind, person, id)
  local held = (kind == "score" and scores or stats)[person]
  if held then held[id] = nil end
end

---@return integer? score nil unless the arguments are right and the node exists
local function score_of(id, person)
  person = person == nil and "player" or ids[person] or person
  local score = (scores[person] or NONE)[id]
  if score == nil and type(id) == "string" and type(person) == "string" then
    score = internal:holdScore(id, person)
    if score then
      scores[person] = scores[person] or {}
      scores[person][id] = score
    end
  end
  return score
end

-- A lookup here costs less than a call to `type`.
local WHOLE_SCORES = {}
for score = 0, 100 do WHOLE_SCORES[score] = score end

---@type Shortcut
local function has(general, api)
  local default = host.default_score
  return function(self, id, score, person)
    local held, asked = mine[id], WHOLE_SCORES[score]
    if held and asked and person == nil and self == api then return held >= asked end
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
      value = internal:holdStat(id, person)
      if value then
        stats[person] = stats[person] or {}
        stats[person][id] = value
      end
    end
    return value or general(self, id)
  end
end

if not host.probed then
  tables.shortcuts.Knowledge = { has = has, score = score, level = score }
  tables.shortcuts.Person = { GetStat = get_stat }
end

return mirror
