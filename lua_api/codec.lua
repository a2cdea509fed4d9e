-- Lua values as tagged JSON text (see schema/codec.py). Python is only ever handed copies, numbers and text.
local host = require("host")
local meter = require("meter")
local ordered = require("ordered")
local people = require("people")
local raw = require("raw")
local say, limits = host.sentences, host.limits

local type, math_type, valid, concat, keys_of, ids = type, math.type, utf8.len, table.concat, ordered.keys, people.ids
local find, format, gsub, huge = string.find, string.format, string.gsub, math.huge

local codec = {}

---Functions that Python may ask to run, by number.
---@type function[]
codec.functions = {}
local numbers = {}

---@param fn function
---@return integer
function codec.number_of(fn)
  if not numbers[fn] then
    codec.functions[#codec.functions + 1] = fn
    numbers[fn] = #codec.functions
  end
  return numbers[fn]
end

---Let go of all but the first `kept` functions.
---@param kept integer
function codec.release(kept)
  for number = #codec.functions, kept + 1, -1 do
    numbers[codec.functions[number]], codec.functions[number] = nil, nil
  end
end

local ESCAPES, HEX = { ['"'] = '\\"', ["\\"] = "\\\\" }, {}
for byte = 0, 255 do
  HEX[string.char(byte)] = format("%02x", byte)
  if byte < 32 then ESCAPES[string.char(byte)] = format("\\u%04x", byte) end
end

---@param value any
---@return string? json nil unless it is nil, a boolean, a finite number or a string
local function scalar(value)
  local kind = type(value)
  if kind == "string" then
    if not valid(value) then return '{"$bytes":"' .. gsub(value, ".", HEX) .. '"}' end
    return '"' .. (find(value, '[\0-\31"\\]') and gsub(value, '[\0-\31"\\]', ESCAPES) or value) .. '"'
  elseif kind == "number" then
    if math_type(value) == "integer" then return format("%d", value) end
    if value > -huge and value < huge then return format(value % 1 == 0 and '{"$float":%.17e}' or "%.17g", value) end
  elseif kind == "boolean" then
    return value and "true" or "false"
  elseif value == nil then
    return "null"
  end
end
codec.scalar = scalar

---@class Writing
---@field call string
---@field path any[] the argument's name, then the keys that lead to the present value
---@field open table<table, true>
---@field size integer
---@field functions boolean?

---@param writing Writing
---@param depth integer
local function path_of(writing, depth)
  local path = writing.path[0]
  for i = 1, depth do
    local key = writing.path[i]
    path = path .. (type(key) == "string" and "." .. key:sub(1, 60) or "[" .. tostring(key) .. "]")
  end
  return path
end

local function refuse(writing, depth, what)
  meter.raise(say.not_plain:format(writing.call, path_of(writing, depth), what))
end

local function weigh(writing, text)
  writing.size = writing.size + #text + 1
  local most = writing.call == "return" and limits.file or limits.variables
  if writing.size > most then meter.stop(say.too_large:format(writing.call, writing.path[0], most / 2 ^ 20)) end
  return text
end

---@param writing Writing
---@param value any
---@param depth integer
---@return string
local function write(writing, value, depth)
  local text = scalar(value)
  if text then return weigh(writing, text) end
  local kind = type(value)
  if kind == "function" and writing.functions then return '{"$function":' .. codec.number_of(value) .. "}" end
  if kind ~= "table" then refuse(writing, depth, kind == "number" and say.not_finite or "a " .. kind) end
  if ids[value] then return weigh(writing, '{"$person":' .. scalar(ids[value]) .. "}") end
  if writing.open[value] then refuse(writing, depth, say.cycle) end
  if depth >= limits.nesting then
    meter.raise(say.too_deep:format(writing.call, path_of(writing, depth), limits.nesting))
  end

  weigh(writing, "[]")
  writing.open[value] = true
  local contents, meta = raw.contents(value)
  if meta and writing.call == "Game:Set" then host.warn_of_metatable(path_of(writing, depth)) end
  local keys, count, is_list = keys_of(contents)
  local items, is_object = {}, not is_list
  for i = 1, count do
    local key = keys[i]
    if not is_list then
      keys[i] = weigh(writing, scalar(key) or refuse(writing, depth, say.bad_key:format(type(key))))
      is_object = is_object and find(keys[i], '^"[^$]') ~= nil
    end
    writing.path[depth + 1] = key
    items[i] = write(writing, rawget(contents, key), depth + 1)
  end
  writing.open[value] = nil
  if is_list then return "[" .. concat(items, ",") .. "]" end
  for i = 1, count do items[i] = keys[i] .. (is_object and ":" or ",") .. items[i] end
  return is_object and "{" .. concat(items, ",") .. "}" or '{"$pairs":[[' .. concat(items, "],[") .. "]]}"
end

---@param value any
---@param call string for an error's sake
---@param name string likewise
---@param functions boolean? whether functions may be in it
---@return string
function codec.encode(value, call, name, functions)
  if type(value) == "number" and math_type(value) == "integer" then return value .. "" end
  local text = scalar(value)
  if text and #text < limits.variables then return text end
  return write({ call = call, path = { [0] = name }, open = {}, size = 0, functions = functions }, value, 0)
end

---@param call string
---@return string list of all the further arguments, nils too
function codec.encode_all(call, ...)
  local items = { ... }
  local count = select("#", ...)
  for i = 1, count do items[i] = codec.encode(items[i], call, say.a_value) end
  return "[" .. concat(items, ",", 1, count) .. "]"
end

return codec
