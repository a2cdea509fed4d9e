-- Reads what `string.dump` gives in Lua 5.4, for two things that the debug library cannot tell.
local byte, dump, sub, unpack = string.byte, string.dump, string.sub, string.unpack

local bytecode = {}

local HEADER = 32 -- bytes before the function itself
local SETUPVAL = 10
local EIGHT_BYTES, STRINGS = { [3] = true, [19] = true }, { [4] = true, [20] = true } -- tags of constants

local data, at ---@type string, integer

local function size()
  local value = 0
  repeat
    local part = byte(data, at)
    value, at = value << 7 | part & 0x7f, at + 1
  until part >= 0x80
  return value
end

local function skip_string()
  local length = size()
  at = at + math.max(length - 1, 0)
end

---@param parts string[] gets the code and the constants, which leave out line numbers
---@return table<integer, true> assigned the upvalues, from 1, that it or a function inside it assigns
---@return table<integer, integer> outer for each upvalue that is one of the enclosing function's, which one
local function read_function(parts)
  skip_string()
  size()
  size()
  local first, assigned, outer = at, {}, {}
  at = at + 3
  for _ = 1, size() do
    local instruction = unpack("I4", data, at)
    if instruction & 0x7f == SETUPVAL then assigned[(instruction >> 16 & 0xff) + 1] = true end
    at = at + 4
  end
  for _ = 1, size() do
    local tag = byte(data, at)
    at = at + (EIGHT_BYTES[tag] and 9 or 1)
    if STRINGS[tag] then skip_string() end
  end
  parts[#parts + 1] = sub(data, first, at - 1)
  for place = 1, size() do
    local is_local, index = byte(data, at, at + 1)
    if is_local == 0 then outer[place] = index + 1 end
    at = at + 3
  end
  for _ = 1, size() do
    local inner_assigned, inner_outer = read_function(parts)
    for place, own in next, inner_outer do assigned[own] = assigned[own] or inner_assigned[place] end
  end
  at = at + 4 -- four empty lists of debug information
  return assigned, outer
end

---@param fn function written in Lua
---@return table<integer, true> assigned
---@return string code the same wherever in its file the function stands
function bytecode.read(fn)
  local parts = {}
  data, at = dump(fn, true), HEADER + 1
  local assigned = read_function(parts)
  data = ""
  return assigned, table.concat(parts)
end

return bytecode
