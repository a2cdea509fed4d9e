-- Reads what `string.dump` gives in Lua 5.4, for what the debug library cannot tell.
local byte, dump, sub, unpack = string.byte, string.dump, string.sub, string.unpack

local bytecode = {}

local HEADER = 31 -- bytes; the number of upvalues follows, and then the function itself
local SETUPVAL, GETTABUP, SETTABUP = 10, 11, 15
local EIGHT_BYTES, STRINGS = { [3] = true, [19] = true }, { [4] = true, [20] = true } -- tags of constants

---@class Prototype a function's code, which all the closures that are made from it share
---@field line integer
---@field code string with that of the functions inside it; the same wherever in its file it stands
---@field assigned table<integer, true> the upvalues, from 1, that it or a function inside it assigns
---@field outer table<integer, integer> for each upvalue that is one of the enclosing function's, which one
---@field upvalues string[] their names
---@field globals table<string, boolean> those that it or a function inside it uses, and whether it assigns them
---@field inner Prototype[]
---@field first integer where in the dump it begins, after its file's name
---@field last integer

local data, at ---@type string, integer

local function size()
  local value = 0
  repeat
    local part = byte(data, at)
    value, at = value << 7 | part & 0x7f, at + 1
  until part >= 0x80
  return value
end

local function read_string()
  local length = math.max(size() - 1, 0)
  at = at + length
  return sub(data, at - length, at - 1)
end

---@return string[] names of the upvalues
local function read_debug_information()
  local lines, names = size(), {}
  at = at + lines
  for _ = 1, 2 * size() do size() end
  for _ = 1, size() do
    read_string()
    size()
    size()
  end
  for place = 1, size() do names[place] = read_string() end
  return names
end

---@return Prototype
local function read_function()
  read_string()
  local assigned, outer, globals, inner, fields, constants = {}, {}, {}, {}, {}, {}
  local first, line = at, size()
  size()
  local code_at = at
  at = at + 3
  for _ = 1, size() do
    local instruction = unpack("I4", data, at)
    local op, a, b, c = instruction & 0x7f, instruction >> 7 & 0xff, instruction >> 16 & 0xff, instruction >> 24
    if op == SETUPVAL then assigned[b + 1] = true end
    if op == GETTABUP then fields[#fields + 1] = { upvalue = b + 1, name = c + 1, is_set = false } end
    if op == SETTABUP then fields[#fields + 1] = { upvalue = a + 1, name = b + 1, is_set = true } end
    at = at + 4
  end
  for place = 1, size() do
    local tag = byte(data, at)
    at = at + (EIGHT_BYTES[tag] and 9 or 1)
    if STRINGS[tag] then constants[place] = read_string() end
  end
  local parts = { sub(data, code_at, at - 1) }
  for place = 1, size() do
    local is_local, index = byte(data, at, at + 1)
    if is_local == 0 then outer[place] = index + 1 end
    at = at + 3
  end
  for place = 1, size() do
    local each = read_function()
    inner[place], parts[place + 1] = each, each.code
    for its, own in next, each.outer do assigned[own] = assigned[own] or each.assigned[its] end
    for name, is_set in next, each.globals do globals[name] = globals[name] or is_set end
  end
  local upvalues = read_debug_information()
  for _, field in ipairs(fields) do
    local name = upvalues[field.upvalue] == "_ENV" and constants[field.name]
    if name then globals[name] = globals[name] or field.is_set end
  end
  return {
    line = line, code = table.concat(parts), first = first, last = at - 1,
    assigned = assigned, outer = outer, upvalues = upvalues, globals = globals, inner = inner,
  }
end

---@param dumped string
---@return Prototype
function bytecode.parse(dumped)
  data, at = dumped, HEADER + 2
  local prototype = read_function()
  data = ""
  return prototype
end

---@param fn function written in Lua
---@return Prototype prototype without `upvalues` and `globals`, which are slow to find
function bytecode.read(fn) return bytecode.parse(dump(fn, true)) end

---A new closure of a function inside a file. Its upvalues are its own, and nil.
---@param dumped string the file's
---@param file Prototype
---@param prototype Prototype
---@return function
function bytecode.closure(dumped, file, prototype)
  local head = sub(dumped, 1, HEADER) .. string.char(#prototype.upvalues) .. sub(dumped, HEADER + 2, file.first - 1)
  return assert(load(head .. sub(dumped, prototype.first, prototype.last), "=closure", "b", nil))
end

return bytecode
