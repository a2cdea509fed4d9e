-- References to people. There is one table for each person, so that references are `==`.
local guard = require("guard")
local say = require("host").sentences

local people = {}

---@type table<table, string>
local ids = setmetatable({}, { __mode = "k" })
local references = setmetatable({}, { __mode = "v" })
local methods, name_of
local refuse = guard.refusal(say.person)

local meta = {
  __index = function(person, key)
    if key == "id" then return ids[person] end
    if key == "name" then return name_of(ids[person]) end
    return methods[key]
  end,
  __newindex = refuse,
  __tostring = function(person) return name_of(ids[person]) end,
  __metatable = false,
}

people.ids = ids

---@param id string
---@return table
function people.reference(id)
  local person = references[id]
  if not person then
    person = setmetatable({}, meta)
    ids[person], guard.refusals[person] = id, refuse
    references[id] = person
  end
  return person
end

---@param their_methods table
---@param their_names fun(id: string): string
function people.equip(their_methods, their_names) methods, name_of = their_methods, their_names end

return people
