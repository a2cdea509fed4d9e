-- `next` and `pairs`, in the order of ordered.lua.
local cells = require("memory.cells")
local chains = require("key_chains")
local meter = require("meter")
local objects = require("memory.objects")
local raw = require("raw")

local metatable_of, raw_next, rawequal, rawget, type = debug.getmetatable, next, rawequal, rawget, type
local START, END, CHAIN, shapes = chains.START, chains.END, chains.CHAIN, chains.shapes
local kept_of = objects.kept_of

local traversal = {}

local MOST_RESTARTS = 2 -- of unfinished traversals, before a table is watched

---The chain that each unfinished traversal began with, so that keys which are added meanwhile are passed over.
---A kept table is in neither: what a replay reads of it must follow from its contents alone.
---@type table<table, Chain>, table<table, Chain>
local of_bare, of_classed = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "k" })
---@type table<table, integer>
local restarts = setmetatable({}, { __mode = "k" })

function cells.release(t)
  of_bare[t], of_classed[t] = nil, nil
  raw.unwatch(t)
end

---@return any key or `END`
---@return Chain? chain
local function first_key(t, watches)
  local key, chain = chains.least(t)
  if key ~= nil then return key, chain end
  chain = chains.current(t, watches)
  return chains.after(t, chain, START), chain
end

local function next_of_own(t, key, meta)
  local chain = of_bare[t] or of_classed[t]
  if key == nil then
    restarts[t] = chain and (restarts[t] or 0) + 1 or nil
    key, chain = first_key(t, chain and restarts[t] >= MOST_RESTARTS)
    if meta and raw.is_weak(t) then chain = nil end -- a test for emptiness must not leave the keys held
  else
    chain = chain or chains.current(t)
    key = chains.after(t, chain, key)
  end
  of_bare[t], of_classed[t] = nil, nil
  if key == END then return nil end
  (meta and of_classed or of_bare)[t] = chain
  return key, rawget(t, key)
end

local function next_of_any(t, key)
  local chain = of_classed[t]
  local following = chain and chain[key]
  local value = following and rawget(t, following)
  if value then return following, value end
  if type(t) ~= "table" then meter.wrong_type(1, "next", "table", t) end
  local contents, meta = raw.contents(t)
  if rawequal(contents, t) then return next_of_own(t, key, meta) end
  local is_kept = kept_of(t) ~= nil
  if key == nil then
    key = first_key(contents, is_kept)
  else
    key = chains.after(contents, chains.current(contents, is_kept), key)
  end
  if key == END then return nil end
  return key, rawget(contents, key)
end

---The quick ways are for a table with no metatable. This must assign no upvalue: see fingerprint.lua.
local function next(t, key)
  if key == nil then
    if t == nil or metatable_of(t) then return next_of_any(t) end
    local shape = shapes
    for each in raw_next, t do
      shape = shape[each]
      if not shape then return next_of_any(t) end
    end
    local chain = shape[CHAIN]
    if not chain then return next_of_any(t) end
    key = chain[START]
    if key == END then return nil end
    of_bare[t] = chain
    return key, t[key]
  end
  local chain = of_bare[t]
  if chain then
    local following = chain[key]
    if following == END then
      of_bare[t] = nil
      return nil
    elseif following then
      local value = t[following]
      if value ~= nil then return following, value end
    end
  end
  return next_of_any(t, key)
end
traversal.next = next

---`next`, but that a loop over this table goes by the keys that it began with.
---@param face table one whose contents lie elsewhere
local function stepper(face)
  local keys, place
  return function(t, key)
    if not rawequal(t, face) or key ~= nil and not (keys and rawequal(key, keys[place])) then return next(t, key) end
    if key == nil then
      local contents = raw.contents(t)
      local chain = chains.current(contents, kept_of(t) ~= nil)
      keys, place, key = {}, 0, chain[START]
      while key ~= END do
        if rawget(contents, key) ~= nil then keys[#keys + 1] = key end
        key = chain[key]
      end
    end
    while place < #keys do
      place = place + 1
      local value = raw.get(t, keys[place])
      if value ~= nil then return keys[place], value end
    end
    return nil
  end
end

function traversal.pairs(t)
  if not metatable_of(t) and t ~= nil then return next, t, nil end
  local meta = raw.metatable(t)
  local custom = meta and rawget(meta, "__pairs")
  if custom then
    local step, state, first = custom(t)
    return step, state, first
  end
  if type(t) ~= "table" then meter.wrong_type(1, "pairs", "table", t) end
  return raw.is_own(t) and next or stepper(t), t, nil
end

return traversal
