-- The order of keys, which is the same in every process: numbers, strings, false, true, and then objects.
local cells = require("memory.cells")
local objects = require("memory.objects")

local concat, format, move, sort = table.concat, string.format, table.move, table.sort
local next, rawget, type = next, rawget, type

local ordered = {}

local KINDS = { number = 1, string = 2, boolean = 3 }
local OBJECT = 4
local MOST_FIELDS, LONGEST_TEXT = 32, 60 -- of a table that is described by what it holds

---@type fun(key: any): integer? set by people.lua
ordered.rank_of_person = nil

local function padded(number) return format("%019d", number) end

---@param place { parent: Kept?, key: any }
local function path_to(place)
  local key = place.key
  if type(key) == "table" then key = rawget(key, "other") or ordered.rank_of_person(key) end
  local step = math.type(key) == "integer" and padded(key) or KINDS[type(key)] and tostring(key) or ""
  return place.parent and path_to(place.parent) .. "\1" .. step or step
end

---Text that sorts people in order of creation, then what Lua's memory holds, and then the rest by what they hold.
---@param depth integer how far to look into tables
---@return string
local function description(value, depth)
  local kind = type(value)
  if kind == "string" then return value:sub(1, LONGEST_TEXT) end
  if kind ~= "table" and kind ~= "function" and kind ~= "thread" then
    return math.type(value) == "integer" and padded(value) or tostring(value)
  end
  local person, kept = ordered.rank_of_person(value), objects.kept_of(value)
  if person then return "1" .. padded(person) end
  local place, id = kept and kept.original and kept or objects.places[value], kept and kept.id or objects.ids[value]
  if place or id then return place and "2" .. path_to(place) or "3" .. padded(id) end
  if kind == "function" then
    local info = debug.getinfo(value, "S")
    return "5" .. info.short_src .. padded(info.linedefined)
  end
  local fields = {}
  for key, item in next, kind == "table" and depth > 0 and value or {} do
    if #fields == MOST_FIELDS then return "4" end
    fields[#fields + 1] = description(key, 0) .. "\1" .. description(item, depth - 1)
  end
  sort(fields)
  return "4" .. concat(fields, "\1")
end

local ranked = 0

---@param t table
---@param ranks table<any, string> those that its objects have been given, which they keep though they change
---@return fun(a: any, b: any): boolean before
function ordered.comparison(t, ranks)
  local function rank(key)
    ranked = ranked + 1
    ranks[key] = description(key, 2) .. "\1" .. description(rawget(t, key), 1) .. "\1" .. padded(ranked)
    return ranks[key]
  end
  return function(a, b)
    local kind, other = KINDS[type(a)] or OBJECT, KINDS[type(b)] or OBJECT
    if kind ~= other then return kind < other end
    if kind == OBJECT then return (ranks[a] or rank(a)) < (ranks[b] or rank(b)) end
    if kind == KINDS.boolean then return b and not a end
    return a < b
  end
end

---@param t table
---@param before function? from `ordered.comparison`
---@return any[] keys
---@return integer count
---@return boolean is_list whether the keys are 1 to count
function ordered.keys(t, before)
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
    local group = kind == "string" and strings or kind == "number" and numbers or rest
    group[#group + 1] = key
  end
  sort(strings)
  if #strings == count then return strings, count, false end
  sort(numbers)
  local is_list = #numbers == count
  for i = 1, #numbers do is_list = is_list and numbers[i] == i end
  keys = move(strings, 1, #strings, #numbers + 1, numbers)
  if #rest > 1 then sort(rest, before or ordered.comparison(t, {})) end
  return move(rest, 1, #rest, #keys + 1, keys), count, is_list
end

function cells.ordered_keys(t) return (ordered.keys(t)) end

return ordered
