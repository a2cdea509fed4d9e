-- The globals that every mod shares. Whatever is not listed here is out of a mod's reach.
local host = require("host")
local additions = require("additions")
local guard = require("guard")
local lists = require("lists")
local meter = require("meter")
local ordered = require("ordered")
local people = require("people")
local raw = require("raw")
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

local strings = copy(string, "byte char find format gmatch gsub len lower match pack packsize reverse sub unpack upper")
local rep = string.rep

function strings.rep(text, count, separator)
  if text == "" and (separator or "") == "" then return "" end
  return rep(text, count, separator)
end

---Each mod draws from a stream of its own, whoever has called its code.
---@param mod string
local function maths_of(mod)
  local draw = require("random_bits").of(mod)
  local maths = copy(math, [[abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min mininteger modf
    pi rad sin sqrt tan tointeger type ult]])

  function maths.random(low, high)
    if low == nil then return (draw() >> 11) * 0x1p-53 end
    if high == nil then
      if low == 0 then return draw() end
      low, high = 1, low
    end
    low, high = math.tointeger(low), math.tointeger(high)
    if not low or not high then meter.raise("bad argument to 'random' (number has no integer representation)") end
    if low > high then meter.raise("bad argument to 'random' (interval is empty)") end
    local span, bits = high - low + 1, draw()
    if span > 0 then return low + (bits >> 1) % span end
    while span ~= 0 and not math.ult(bits, span) do bits = draw() end
    return low + bits
  end

  function maths.randomseed(seed)
    if seed ~= nil then internal:reseed(mod, tostring(math.tointeger(seed) or seed)) end
  end

  return additions.library("math", maths)
end

local clock = { difftime = os.difftime }

function clock.time(date) return internal:time(date and copy(date, "year month day hour min sec")) end

function clock.clock() return internal:clock() + 0.0 end

function clock.date(format, time) return os.date("!" .. (format or "%c"):gsub("^!", ""), time or internal:time()) end

for name, contents in next, {
  string = strings,
  table = lists,
  os = clock,
  coroutine = threads.coroutine,
  utf8 = copy(utf8, "char charpattern codepoint codes len offset"),
} do
  shared[name] = additions.library(name, contents)
end

local string_meta = getmetatable("")
string_meta.__index, string_meta.__metatable = strings, false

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
    local own = { Player = shared.Player, math = maths_of(mod) }
    for name in next, host.tables do own[name] = host.per_mod[name] and tables.open(name, mod) or shared[name] end
    of_mods[mod] = own
  end
  return of_mods[mod]
end

return { shared = shared, of_mod = of_mod }
