-- `pairs` and `table.sort` that give the same order in every process.
local meter = require("meter")
local objects = require("memory.objects")
local raw = require("raw")

local sort, move, type, math_type, next, rawget = table.sort, table.move, type, math.type, next, rawget

local ordered = {}

---@type fun(key: any): integer? set by people.lua
ordered.rank_of_person = nil

---People in order of creation, then kept tables that were made in play, likewise, and then the rest.
local function sort_objects(keys)
  local ranks = {}
  for place, key in ipairs(keys) do
    local kept = objects.kept_of(key)
    ranks[key] = ordered.rank_of_person(key) or kept and kept.id and (1 << 40) + kept.id or (1 << 50) + place
  end
  sort(keys, function(a, b) return ranks[a] < ranks[b] end)
end

---Numbers ascending, then strings sorted, then false, true, people and the rest.
---@param t table
---@return any[] keys
---@return integer count
---@return boolean is_list whether the keys are 1 to count
function ordered.keys(t)
  local keys, count, in_turn = {}, 0, true
  for key in next, t do
    count = count + 1
    keys[count] = key
    if key ~= count then in_turn = false end
  end
  if in_turn then return keys, count, true end
  local numbers, strings, rest = {}, {}, {}
  for i = 1, count do
    local key = keys[i]
    local kind = type(key)
    if kind == "string" then
      strings[#strings + 1] = key
    elseif kind == "number" then
      numbers[#numbers + 1] = key
    elseif kind ~= "boolean" then
      rest[#rest + 1] = key
    end
  end
  sort(strings)
  if #strings == count then return strings, count, false end
  sort(numbers)
  local is_list = #numbers == count
  for i = 1, #numbers do is_list = is_list and numbers[i] == i end
  keys = move(strings, 1, #strings, #numbers + 1, numbers)
  if rawget(t, false) ~= nil then keys[#keys + 1] = false end
  if rawget(t, true) ~= nil then keys[#keys + 1] = true end
  if rest[2] then sort_objects(rest) end
  return move(rest, 1, #rest, #keys + 1, keys), count, is_list
end

local keys_of = ordered.keys

function objects.ordered_keys(t) return (keys_of(t)) end

---The order of each table that is being gone through.
---@type table<table, { keys: any[], places: table<any, integer> }>
local traversals = setmetatable({}, { __mode = "k" })

function ordered.next(t, key)
  if type(t) ~= "table" then meter.raise(("bad argument #1 to 'next' (table expected, got %s)"):format(type(t))) end
  local traversal = key ~= nil and traversals[t]
  if not traversal or not traversal.places[key] then
    traversal = { keys = keys_of((raw.contents(t))), places = {} }
    for place, each in ipairs(traversal.keys) do traversal.places[each] = place end
    traversals[t] = traversal
    if key ~= nil and not traversal.places[key] then meter.raise("invalid key to 'next'") end
  end
  local keys = traversal.keys
  for place = key == nil and 1 or traversal.places[key] + 1, #keys do
    local value = raw.get(t, keys[place])
    if value ~= nil then return keys[place], value end
  end
  return nil
end

function ordered.pairs(t)
  local meta = raw.metatable(t)
  local custom = meta and rawget(meta, "__pairs")
  if custom then
    local step, state, first = custom(t)
    return step, state, first
  end
  if type(t) ~= "table" then meter.raise(("bad argument #1 to 'pairs' (table expected, got %s)"):format(type(t))) end
  local keys, count = keys_of((raw.contents(t)))
  local place = 0
  return function()
    while place < count do
      place = place + 1
      local key = keys[place]
      local value = raw.get(t, key)
      if value ~= nil then return key, value end
    end
    return nil
  end, t, nil
end

local function less(a, b) return a < b end

---Whether items that are equal cannot be told apart, so that any sort is a stable one.
local function are_alike(items, count)
  local are_strings = type(items[1]) == "string"
  for i = 1, count do
    local item = items[i]
    if are_strings then
      if type(item) ~= "string" then return false end
    elseif type(item) ~= "number" or math_type(item) ~= "integer" then
      return false
    end
  end
  return true
end

---A merge sort, which keeps equal items in the order that they had.
function ordered.sort(t, before)
  if type(t) ~= "table" then meter.raise(("bad argument #1 to 'sort' (table expected, got %s)"):format(type(t))) end
  local count = math.tointeger(#t) or meter.raise("object length is not an integer")
  meter.check_span(1, count)
  local from, to, width = move(t, 1, count, 1, {}), {}, 1
  if before == nil and are_alike(from, count) then
    sort(from)
    width = count
  end
  before = before or less
  while width < count do
    for first = 1, count, 2 * width do
      local middle, last = first + width, first + 2 * width - 1
      if last > count then last = count end
      local left, right = first, middle
      for place = first, last do
        if left < middle and (right > last or not before(from[right], from[left])) then
          to[place], left = from[left], left + 1
        else
          to[place], right = from[right], right + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  move(from, 1, count, 1, t)
end

return ordered
