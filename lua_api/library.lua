-- The globals that mods begin with. Whatever is not listed here is out of a mod's reach.
local host = require("host")
local additions = require("additions")
local lists = require("lists")
local meter = require("meter")
local people = require("people")
local raw = require("raw")
local strings = require("strings")
local tables = require("tables")
local threads = require("threads")
local traversal = require("traversal")
local internal = tables.internal

local ENGINES_OWN = { Person = true, internal = true, backstage = true }

local shared = {
  _VERSION = _VERSION,
  assert = assert,
  error = error,
  getmetatable = raw.getmetatable,
  ipairs = ipairs,
  next = traversal.next,
  pairs = traversal.pairs,
  pcall = threads.pcall,
  rawequal = rawequal,
  rawget = raw.get,
  rawlen = raw.length,
  rawset = raw.set,
  select = select,
  setmetatable = raw.setmetatable,
  tonumber = strings.tonumber,
  tostring = strings.tostring,
  type = type,
  xpcall = threads.xpcall,
}

function shared.print(...)
  local words = table.pack(...)
  for i = 1, words.n do words[i] = strings.tostring(words[i]) end
  internal:print(table.concat(words, "\t"))
end

---Lua's warnings are off.
function shared.warn() end

local COLLECTOR_ANSWERS = {
  collect = 0, step = true, isrunning = true, stop = 0, restart = 0,
  incremental = "generational", generational = "generational", setpause = 200, setstepmul = 100,
}

function shared.collectgarbage(option)
  if option == nil then option = "collect" end
  if option == "count" then return collectgarbage("count") end
  if option == "collect" or option == "step" then
    meter.charge(10 * collectgarbage("count") // 1)
    collectgarbage()
  end
  return COLLECTOR_ANSWERS[option] or meter.bad_argument(1, "collectgarbage", ("invalid option '%s'"):format(option))
end

---@type table<string, table<string, table>>
local standard = {}

function additions.standard(mod)
  standard[mod] = standard[mod] or {
    coroutine = threads.coroutine,
    math = require("maths")(mod),
    os = require("clock"),
    string = strings.string,
    table = lists,
    utf8 = strings.utf8,
  }
  return standard[mod]
end

local methods, string_meta = setmetatable({}, { __index = additions.method }), getmetatable("")
for name, method in next, strings.string do methods[name] = method end
string_meta.__index, string_meta.__metatable = methods, false

people.equip(
  select(2, tables.open("Person")),
  function(id) return internal:name(id) end,
  function(id) return internal:index(id) end
)
shared.Player = people.reference("player")

for name in next, host.tables do
  if not ENGINES_OWN[name] and not host.per_mod[name] then shared[name] = tables.open(name) end
end

local library = {}

---@type table<string, table>
local apis = {}

---The game's tables, as a mod's files see them.
---@param mod string
---@return table<string, table>
function library.api(mod)
  if not apis[mod] then
    local own = { Player = shared.Player }
    for name in next, host.tables do own[name] = host.per_mod[name] and tables.open(name, mod) or shared[name] end
    apis[mod] = own
  end
  return apis[mod]
end

---@param scope Scope
---@return table globals a new table of them
function library.globals(scope)
  local globals = {}
  for _, part in ipairs { shared, library.api(scope.mod), scope.libraries } do
    for name, value in next, part do globals[name] = value end
  end
  return globals
end

return library
