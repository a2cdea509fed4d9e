-- The `table` library for mods. Its loops run in C, where no hook reaches, so none may be longer than a real list.
local host = require("host")
local meter = require("meter")
local ordered = require("ordered")

local concat, insert, move, select, type = table.concat, table.insert, table.move, select, type
local metatable_of, tointeger, check_span = debug.getmetatable, math.tointeger, meter.check_span
local say = host.sentences

local lists = { pack = table.pack, unpack = table.unpack, sort = ordered.sort }

local function wrong(place, name, cause) meter.raise(say.bad_argument:format(place, name, cause)) end

---Asked once, since a `__len` may give another answer each time.
local function length(list, name)
  if type(list) ~= "table" then wrong(1, name, "table expected, got " .. type(list)) end
  return tointeger(#list) or meter.raise("object length is not an integer")
end

local function integer(value, place, name) return tointeger(value) or wrong(place, name, "integer expected") end

function lists.move(from, first, last, ...)
  check_span(integer(first, 2, "move"), integer(last, 3, "move"))
  return move(from, first, last, ...)
end

function lists.insert(list, first, ...)
  local more = select("#", ...)
  if more == 0 then return insert(list, first) end
  if more > 1 then meter.raise("wrong number of arguments to 'insert'") end
  local count, place = length(list, "insert"), integer(first, 2, "insert")
  if place < 1 or place - 1 > count then wrong(2, "insert", "position out of bounds") end
  check_span(place, count)
  move(list, place, count, place + 1)
  list[place] = ...
end

function lists.remove(list, place)
  local count = length(list, "remove")
  place = place == nil and count or integer(place, 2, "remove")
  if place ~= count and (place < 1 or place - 1 > count) then wrong(2, "remove", "position out of bounds") end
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
    first, last = integer(first or 1, 3, "concat"), integer(last or length(list, "concat"), 4, "concat")
    check_span(first, last)
  end
  return concat(list, separator, first, last)
end

return lists
