-- Raw access as mods must see it. Three kinds of table have a metatable of the engine's, which no mod is shown:
-- a kept one (memory/objects.lua), a facade such as `_G` or `string`, and one that is watched for new keys.
local cells = require("memory.cells")
local meter = require("meter")
local objects = require("memory.objects")

local metatable_of, set_metatable = debug.getmetatable, debug.setmetatable
local kept_of, rawget, rawlen, rawset, type = objects.kept_of, rawget, rawlen, rawset, type

local raw = {}

---@class Facade how raw access works on a table that shows more than it holds
---@field get fun(t: table, key: any): any
---@field set fun(t: table, key: any, value: any)
---@field contents fun(t: table): table
---@field metatable (fun(t: table): table?)? without this, it is protected
---@field set_metatable fun(t: table, meta: table?)?

---The key under which a metatable has its `Facade`. No mod can get hold of it.
local function FACADE() end
raw.FACADE = FACADE

---@type fun(t: table, key: any) set by key_chains.lua
raw.on_new_key = nil

local function note_key(t, key, value)
  if key == nil or key ~= key then meter.raise(key == nil and "table index is nil" or "table index is NaN") end
  if value ~= nil then raw.on_new_key(t, key) end
  rawset(t, key, value)
end

local function is_watcher(meta) return meta ~= nil and rawget(meta, "__newindex") == note_key end

function raw.is_watched(t) return is_watcher(metatable_of(t)) end

function raw.is_weak(t) return rawget(metatable_of(t) or raw, "__mode") ~= nil end

---Have `raw.on_new_key` called before each new key is set.
---@param t table
---@return boolean can
function raw.watch(t)
  local meta = metatable_of(t)
  if meta and rawget(meta, "__newindex") ~= nil then return is_watcher(meta) end
  local watcher = { original = meta, __newindex = note_key }
  for name, value in next, meta or {} do
    if type(name) == "string" and name:sub(1, 2) == "__" and name ~= "__gc" then watcher[name] = value end
  end
  set_metatable(t, watcher)
  return true
end

function raw.unwatch(t)
  if raw.is_watched(t) then set_metatable(t, metatable_of(t).original) end
end

---@return Facade?
local function facade_of(t)
  local meta = metatable_of(t)
  return meta and rawget(meta, FACADE)
end

---Whether a table holds its contents itself.
function raw.is_own(t) return not kept_of(t) and not facade_of(t) end

---@return table? metatable the one that a mod set, even if it is protected
function raw.metatable(t)
  local meta = metatable_of(t)
  if not meta then return nil end
  if rawget(meta, "__newindex") == nil and not rawget(meta, FACADE) then return meta end
  local kept, facade = kept_of(t), rawget(meta, FACADE)
  if kept then return objects.metatable(kept) end
  if facade then return facade.metatable and facade.metatable(t) end
  if is_watcher(meta) then return meta.original end
  return meta
end

---@param t table
---@return table contents for reading with Lua's own `next`
---@return table? metatable
function raw.contents(t)
  if not metatable_of(t) then return t, nil end
  local kept, facade = kept_of(t), facade_of(t)
  return kept and objects.contents(kept) or facade and facade.contents(t) or t, raw.metatable(t)
end

function raw.get(t, key)
  local kept = kept_of(t)
  if kept then return objects.read(kept, key) end
  local value = rawget(t, key)
  local facade = value == nil and facade_of(t)
  if facade then return facade.get(t, key) end
  return value
end

function raw.set(t, key, value)
  local meta = metatable_of(t)
  if not meta then return rawset(t, key, value) end
  local kept, facade = kept_of(t), rawget(meta, FACADE)
  if kept then
    objects.set(kept, key, value)
  elseif facade then
    facade.set(t, key, value)
  elseif is_watcher(meta) and rawget(t, key) == nil then
    note_key(t, key, value)
  else
    rawset(t, key, value)
  end
  return t
end

function raw.length(t)
  local kept = kept_of(t)
  return kept and objects.length(kept) or rawlen(t)
end

function raw.getmetatable(t)
  local meta, shown = raw.metatable(t), nil
  if meta then shown = rawget(meta, "__metatable") end
  if shown ~= nil then return shown end
  local facade = not meta and facade_of(t)
  if facade and not facade.metatable then return false end
  return meta
end

---A finaliser would run at no set time and with no hook, so `__gc` is hidden while the metatable is set.
local function set_without_finaliser(t, meta)
  local finaliser = rawget(meta, "__gc")
  rawset(meta, "__gc", nil)
  set_metatable(t, meta)
  rawset(meta, "__gc", finaliser)
  return t
end

function raw.setmetatable(t, meta)
  if type(t) ~= "table" then meter.wrong_type(1, "setmetatable", "table", t) end
  if meta ~= nil and type(meta) ~= "table" then meter.wrong_type(2, "setmetatable", "nil or table", meta) end
  if metatable_of(t) then
    local old, kept, facade = raw.metatable(t), kept_of(t), facade_of(t)
    if old and rawget(old, "__metatable") ~= nil or facade and not facade.set_metatable then
      meter.raise("cannot change a protected metatable")
    end
    if kept then objects.set(kept, cells.META, meta) elseif facade then facade.set_metatable(t, meta) end
    if kept or facade then return t end
  end
  if meta and rawget(meta, "__gc") ~= nil then return set_without_finaliser(t, meta) end
  return set_metatable(t, meta)
end

return raw
