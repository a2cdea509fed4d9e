-- The `table` library for mods. Its loops run in C, where no hook reaches, so none may be longer than a real list.
local meter = require("meter")

local concat, insert, move, remove, sort = table.concat, table.insert, table.move, table.remove, table.sort
local math_type, metatable_of, select, tointeger, type = math.type, debug.getmetatable, select, math.tointeger, type
local check_span, integer = meter.check_span, meter.integer

local lists = { pack = table.pack, unpack = table.unpack }

local MOST_SORTED_IN_C, LONGEST_SORTED_IN_C = 1 << 20, 200 -- items, and bytes in one

---Asked once, since a `__len` may give another answer each time.
local function length(list, name)
  if type(list) ~= "table" then meter.wrong_type(1, name, "table", list) end
  return tointeger(#list) or meter.raise("object length is not an integer")
end

function lists.move(from, first, last, ...)
  check_span(integer(first, 2, "move"), integer(last, 3, "move"))
  return move(from, first, last, ...)
end

local function insert_at(list, ...)
  local count, place, value = length(list, "insert"), ...
  if select("#", ...) ~= 2 then meter.raise("wrong number of arguments to 'insert'") end
  place = integer(place, 2, "insert")
  if not math.ult(place - 1, count + 1) then meter.bad_argument(2, "insert", "position out of bounds") end
  check_span(place, count)
  move(list, place, count, place + 1)
  list[place] = value
end

function lists.insert(list, ...)
  if select("#", ...) == 1 then return insert(list, ...) end
  return insert_at(list, ...)
end

function lists.remove(list, place)
  if place == nil then return remove(list) end
  local count = length(list, "remove")
  place = integer(place, 2, "remove")
  if place ~= count and math.ult(count, place - 1) then meter.bad_argument(2, "remove", "position out of bounds") end
  local removed = list[place]
  if place < count then
    check_span(place, count)
    move(list, place + 1, count, place)
    place = count
  end
  list[place] = nil
  return removed
end

function lists.concat(list, separator, first, last)
  if metatable_of(list) then -- without one, the first gap ends it
    local count = length(list, "concat")
    first, last = first == nil and 1 or integer(first, 3, "concat"), last == nil and count or integer(last, 4, "concat")
    check_span(first, last)
  else
    meter.glance()
  end
  return concat(list, separator, first, last)
end

local function less(a, b) return a < b end

---Whether C's sort is quick on these, and stable too, as items that are equal cannot be told apart.
local function suits_c(items, count)
  local are_strings = type(items[1]) == "string"
  for i = 1, count do
    local item = items[i]
    if are_strings then
      if type(item) ~= "string" or #item > LONGEST_SORTED_IN_C then return false end
    elseif type(item) ~= "number" or math_type(item) ~= "integer" then
      return false
    end
  end
  return count <= MOST_SORTED_IN_C
end

---A merge sort, which keeps equal items in the order that they had.
function lists.sort(list, before)
  local count = length(list, "sort")
  if count < 2 then return end
  if before ~= nil and type(before) ~= "function" then meter.wrong_type(2, "sort", "function", before) end
  check_span(1, count)
  local from, to, width = move(list, 1, count, 1, {}), {}, 1
  if before == nil and suits_c(from, count) then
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
  move(from, 1, count, 1, list)
end

return lists
