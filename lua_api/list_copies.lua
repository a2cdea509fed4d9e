-- The last list that each function gave, from which the next is copied. See lua/list_copies.py.
local ids = require("people").ids

local list_copies = {}

---@type table<integer, { items: table, copy_all: fun(items: table, count: integer): table, count: integer }>
local lists = {}

local COPY_ALL = [[local copy, next, unpack = ...
return function(items, count)
  local list = table.move(items, 1, count, 1, {})
  for place = 1, %s do
    local it = items[place]
    list[place] = %s
  end
  return list
end]]

local function copy(value)
  if type(value) ~= "table" or ids[value] then return value end
  local copied = {}
  for key, item in next, value do copied[key] = type(item) == "table" and copy(item) or item end
  return copied
end

---@param copier string? Lua that copies the item `it`, for a list that starts afresh
---@param places integer[] from 0
function list_copies.update(number, copier, count, places, changed)
  if copier then
    local source = COPY_ALL:format(copier == "it" and "0" or "count", copier)
    lists[number] = { items = {}, count = 0, copy_all = assert(load(source, "=tutelage"))(copy, next, table.unpack) }
  end
  local list = lists[number]
  for at, place in ipairs(places) do list.items[place + 1] = changed[at] end
  for place = count + 1, list.count do list.items[place] = nil end
  list.count = count
end

function list_copies.copy(number) return lists[number].copy_all(lists[number].items, lists[number].count) end

return list_copies
