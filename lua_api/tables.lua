-- The API tables. Python writes each function's binding from its declaration, the first time that it is used.
local host = require("host")
local guard = require("guard")
local meter = require("meter")
local people = require("people")
local codec = require("codec")
local say = host.sentences

local tables = {}

---Raise what the last call into Python failed with.
local function raise()
  local failure = host.failure()
  local message, is_stop, is_placed = failure[1], failure[2], failure[3]
  if is_stop then meter.stop(message) end
  if is_placed then error(message, 0) end
  meter.raise(message)
end

local function shown(value)
  local kind = type(value)
  if kind == "string" then return ("%q"):format(value:sub(1, 60)) end
  if kind == "number" or kind == "boolean" or kind == "nil" then return tostring(value) end
  return people.ids[value] and "a person" or "a " .. kind
end

local SHORT, MOST_SHORT = 40, 5000 -- bytes; texts
local short_texts, short_count = {}, 0

---Ids and names come again and again, and looking one up is quicker than testing its type and length.
---@param text string
local function remember(text)
  if short_count < MOST_SHORT and #text <= SHORT and text ~= "" then
    short_texts[text], short_count = true, short_count + 1
  end
end
tables.SHORT, tables.short_texts, tables.remember, tables.raise = SHORT, short_texts, remember, raise

---What a binding may use.
local kit = {
  type = type,
  tostring = tostring,
  tointeger = math.tointeger,
  ids = people.ids,
  encode = codec.encode,
  encode_all = codec.encode_all,
  number_of = codec.number_of,
  raise = raise,
  short = short_texts,
  remember = remember,
  unpack = table.unpack,
  cache = require("read_cache"),
  buffer = require("write_buffer"),
  math_type = math.type,
  surplus = host.warn_of_surplus,
}

function kit.results(ok, ...)
  if not ok then raise() end
  return ...
end

function kit.wrong(call, name, expected, value) meter.raise(say.argument:format(call, name, expected, shown(value))) end

function kit.colon(call) meter.raise(say.colon:format(call, call, (call:gsub(":", ".")))) end

---@alias Shortcut fun(general: function, api: table, mod: string?, call: function): function

---Quicker ways through some functions, by table and name. Each falls back on the general binding.
---`call` is the Python half, for arguments that are plainly right.
---@type table<string, table<string, Shortcut>>
tables.shortcuts = { Game = {} }

---@param name string
---@param mod string? the one that its calls belong to
---@return table api what mods see
---@return table methods
function tables.open(name, mod)
  local declared, methods = host.tables[name], {}
  local api = guard.read_only(name, methods, function()
    for key in next, declared do local _ = methods[key] end
  end)
  setmetatable(methods, {
    __index = function(_, key)
      if not declared[key] then
        tables.missed = name -- so that the error which may follow can suggest a function of this table
        return nil
      end
      local binding = host.bind(name, key, mod)
      local method = assert(load(binding[1], "=tutelage", "t", {}))(kit, api, table.unpack(binding, 2))
      local shortcut = (tables.shortcuts[name] or {})[key]
      methods[key] = shortcut and shortcut(method, api, mod, binding[2]) or method
      return methods[key]
    end,
  })
  return api, methods
end

---The calls that only the engine's own Lua makes.
tables.internal = tables.open("internal")

return tables
