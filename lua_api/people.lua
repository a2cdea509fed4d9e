-- References to people. There is one table for each person, so that references are `==`.
local guard = require("guard")
local objects = require("memory.objects")
local ordered = require("ordered")
local FACADE = require("raw").FACADE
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
  [FACADE] = { get = function() return nil end, set = refuse, contents = function() return {} end },
}

people.ids = ids

---@param id string
---@return table
function people.reference(id)
  local person = references[id]
  if not person then
    person = setmetatable({}, meta)
    ids[person], objects.exempt[person] = id, "person"
    references[id] = person
  end
  return person
end

---@param their_methods table
---@param their_names fun(id: string): string
---@param index_of fun(id: string): integer their place in the order of creation
function people.equip(their_methods, their_names, index_of)
  methods, name_of = their_methods, their_names
  function ordered.rank_of_person(key) return ids[key] and index_of(ids[key]) end
end

return people
