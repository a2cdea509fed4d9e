-- Tables that mods can read and not change.
local meter = require("meter")
local objects = require("memory.objects")
local FACADE = require("raw").FACADE
local say = require("host").sentences

local metatable_of = debug.getmetatable

local guard = {}

---@type Facade
local READ_ONLY = {
  get = function(face, key) return metatable_of(face).__index[key] end,
  set = function(face, key, value) metatable_of(face).__newindex(face, key, value) end,
  contents = function(face)
    local meta = metatable_of(face)
    return meta.list and meta.list() or meta.__index
  end,
}

---@param name string
---@return fun(t: table, key: any)
function guard.refusal(name)
  return function(_, key) meter.raise(say.read_only:format(name, tostring(key))) end
end

---A table that shows `contents`, and hands every write to `refuse`.
---@param contents table
---@param refuse fun(t: table, key: any, value: any)
---@param list (fun(): table?)? fills `contents` before it is gone through, or gives what to go through instead
---@return table face
function guard.protect(contents, refuse, list)
  local meta = { __index = contents, __newindex = refuse, __metatable = false, list = list, [FACADE] = READ_ONLY }
  local face = setmetatable({}, meta)
  objects.exempt[face] = "engine"
  return face
end

---@param name string
---@param contents table
---@param fill function? makes sure that `contents` is complete before it is gone through
---@return table
function guard.read_only(name, contents, fill) return guard.protect(contents, guard.refusal(name), fill) end

return guard
