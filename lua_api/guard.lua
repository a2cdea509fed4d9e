-- Tables that mods can read and not change.
local meter = require("meter")
local objects = require("memory.objects")
local ordered = require("ordered")
local say = require("host").sentences

local guard = {}

---What each protected table does when it is written to, so that `rawset` can do the same.
---@type table<table, fun(t: table, key: any, value: any)>
guard.refusals = setmetatable({}, { __mode = "k" })

---@param name string
---@return fun(t: table, key: any)
function guard.refusal(name)
  return function(_, key) meter.raise(say.read_only:format(name, tostring(key))) end
end

---Make an empty table show `contents`, and hand every write to `refuse`.
---@param face table
---@param contents table
---@param refuse fun(t: table, key: any, value: any)
---@param fill function? makes sure that `contents` is complete before it is listed
---@return table face
function guard.protect(face, contents, refuse, fill)
  guard.refusals[face], objects.exempt[face] = refuse, "engine"
  debug.setmetatable(face, {
    __index = contents,
    __newindex = refuse,
    __metatable = false,
    __pairs = function()
      if fill then fill() end
      return (ordered.pairs(contents)), face, nil
    end,
  })
  return face
end

---@param name string
---@param contents table
---@param fill function?
---@return table
function guard.read_only(name, contents, fill) return guard.protect({}, contents, guard.refusal(name), fill) end

return guard
