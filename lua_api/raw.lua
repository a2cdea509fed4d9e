-- Raw access as mods must see it: a kept table (memory/objects.lua) shows its contents, and its writes are logged.
local meter = require("meter")
local objects = require("memory.objects")

local kept_of, rawget, rawlen, rawset = objects.kept_of, rawget, rawlen, rawset

local raw = {}

---@param t table
---@return table contents for reading with Lua's own `next`
---@return table? metatable
function raw.contents(t)
  local kept = kept_of(t)
  if kept then return objects.contents(kept), kept.meta end
  return t, debug.getmetatable(t)
end

---@return table? metatable the one that a mod set, even if it is protected
function raw.metatable(t)
  local kept = kept_of(t)
  if kept then return kept.meta end
  return debug.getmetatable(t)
end

function raw.get(t, key)
  local kept = kept_of(t)
  if kept then return objects.read(kept, key) end
  return rawget(t, key)
end

function raw.set(t, key, value)
  local kept = kept_of(t)
  if not kept then return rawset(t, key, value) end
  objects.set(kept, key, value)
  return t
end

function raw.length(t)
  local kept = kept_of(t)
  return kept and objects.length(kept) or rawlen(t)
end

function raw.getmetatable(t)
  local kept = kept_of(t)
  if not kept then return getmetatable(t) end
  local shown = kept.meta and rawget(kept.meta, "__metatable")
  if shown == nil then return kept.meta end
  return shown
end

function raw.setmetatable(t, meta)
  local kept = kept_of(t)
  if not kept then return setmetatable(t, meta) end
  if meta ~= nil and type(meta) ~= "table" then meter.raise("bad argument #2 to 'setmetatable' (nil or table expected)") end
  if kept.meta and rawget(kept.meta, "__metatable") ~= nil then meter.raise("cannot change a protected metatable") end
  objects.set(kept, objects.META, meta)
  return t
end

return raw
