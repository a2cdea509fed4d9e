-- The globals that every mod shares. Whatever is not listed here is out of a mod's reach.
local host = require("host")
local additions = require("additions")
local guard = require("guard")
local lists = require("lists")
local meter = require("meter")
local ordered = require("ordered")
local people = require("people")
local raw = require("raw")
local strings = require("strings")
local tables = require("tables")
local threads = require("threads")
local internal = tables.internal

local function copy(from, names)
  local to = {}
  for name in names:gmatch("%S+") do to[name] = from[name] end
  return to
end

local shared = copy(_G, "_VERSION assert error ipairs rawequal select tonumber tostring type")
shared.getmetatable, shared.rawget, shared.rawlen, shared.next = raw.getmetatable, raw.get, raw.length, ordered.next
shared.pairs, shared.pcall, shared.xpcall = ordered.pairs, threads.pcall, threads.xpcall

function shared.print(...)
  local words = table.pack(...)
  for i = 1, words.n do words[i] = tostring(words[i]) end
  internal:print(table.concat(words, "\t"))
end

function shared.rawset(t, key, value)
  if not guard.refusals[t] then return raw.set(t, key, value) end
  guard.refusals[t](t, key, value)
  return t
end

---Lua's warnings are off.
function shared.warn() end

---A finaliser would run at no set time and with no hook, so `__gc` is hidden while the metatable is set.
function shared.setmetatable(t, meta)
  if type(meta) ~= "table" or rawget(meta, "__gc") == nil then return raw.setmetatable(t, meta) end
  local finaliser = rawget(meta, "__gc")
  rawset(meta, "__gc", nil)
  raw.setmetatable(t, meta)
  rawset(meta, "__gc", finaliser)
  return t
end

function shared.collectgarbage(option)
  if option == "count" then return collectgarbage("count") end
  if option == nil or option == "collect" or option == "step" then
    meter.charge(10 * collectgarbage("count") // 1)
    collectgarbage()
  end
  return option == "step" or option == "isrunning" or 0
end

for name, contents in next, {
  string = strings.string,
  table = lists,
  os = require("clock"),
  coroutine = threads.coroutine,
  utf8 = strings.utf8,
} do
  shared[name] = additions.library(name, contents)
end

local string_meta = getmetatable("")
string_meta.__index, string_meta.__metatable = strings.string, false

people.equip(select(2, tables.open("Person")), function(id) return internal:name(id) end, function(id) return internal:index(id) end)
shared.Player = people.reference("player")

for name in next, host.tables do
  if name ~= "Person" and name ~= "internal" and name ~= "backstage" and not host.per_mod[name] then shared[name] = tables.open(name) end
end

---@type table<string, table>
local of_mods = {}

---The game's tables and `math`, as a mod's files see them. Each table of globals holds these itself, for speed.
---@param mod string
---@return table
local function of_mod(mod)
  if not of_mods[mod] then
    local own = { Player = shared.Player, math = additions.library("math", require("maths")(mod)) }
    for name in next, host.tables do own[name] = host.per_mod[name] and tables.open(name, mod) or shared[name] end
    of_mods[mod] = own
  end
  return of_mods[mod]
end

return { shared = shared, of_mod = of_mod }
