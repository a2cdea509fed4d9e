-- What `tutelage explore` asks of a scene that is under way: which lines run, where it is, and all that it holds.
local debug = require("debug")
local host = require("host")
local meter = require("meter")
local ids = require("people").ids
local codec = require("codec")

local getinfo, getlocal, getupvalue, metatable_of = debug.getinfo, debug.getlocal, debug.getupvalue, debug.getmetatable
local type, next, concat, format = type, next, table.concat, string.format

local MOST_PARTS, DEEPEST, MOD_FILE = 50000, 150, ("@"):byte()

local introspection = {}
local scenes ---@type table<integer, thread>

---Whatever existed before any scene ran is named by a number, and is not looked into.
---@type table<any, string>
local lasting = setmetatable({}, { __mode = "k" })
local named = 0

local function name(value)
  named = named + 1
  lasting[value] = "#" .. named
  return lasting[value]
end

local function name_all()
  local waiting = { package.loaded }
  local function meet(value)
    if (type(value) == "table" or type(value) == "function") and not lasting[value] then
      name(value)
      waiting[#waiting + 1] = value
    end
  end
  lasting[lasting] = "#"
  while #waiting > 0 do
    local value = table.remove(waiting)
    if type(value) == "table" then
      meet(metatable_of(value))
      for key, item in next, value do
        meet(key)
        meet(item)
      end
    else
      for place = 1, getinfo(value, "u").nups do meet((select(2, getupvalue(value, place)))) end
    end
  end
end

---@type table<string, table<string, integer>>
local last_uses = {}

---@param label string
---@param last_use table<string, integer> for each name, the last line on which a local of that name matters
function introspection.outline(label, last_use) last_uses["@" .. label] = last_use end

---@type table<string, function?>
local tracers = {}

---@param label string
---@param lines integer[] each is reported the next time that it runs while its file is traced
function introspection.await(label, lines)
  local source, wanted = "@" .. label, {}
  for _, line in ipairs(lines) do wanted[line] = true end
  tracers[label] = lines[1] and function(line)
    if not line then return host.reached(label, 0) end
    if wanted[line] and getinfo(2, "S").source == source then
      wanted[line] = nil
      host.reached(label, line)
    end
  end
end

---@param label string the file to trace in the coroutines that start from now on
function introspection.trace(label) meter.trace(tracers[label]) end

---@param slot integer a scene that was prepared while its file was traced
---@param on boolean
function introspection.listen(slot, on)
  local hook, _, tick = debug.gethook(scenes[slot])
  debug.sethook(scenes[slot], hook, on and "l" or "", tick)
end

---@param slot integer? nil for the scene or handler that is running
---@return string sites innermost first: the file, the line, and the name of the function called there
function introspection.sites(slot)
  local thread, sites, callee = scenes[slot] or meter.current(), {}, nil
  for level = 0, DEEPEST do
    local frame = getinfo(thread, level, "Sln")
    if not frame then break end
    if frame.source:byte() == MOD_FILE then
      sites[#sites + 1] = format("%s\0%d\0%s", frame.source:sub(2), frame.currentline, callee or "")
    end
    callee = frame.name
  end
  return concat(sites, "\0")
end

local parts, size, met, opaque
local describe

local function put(part)
  size = size + 1
  parts[size] = part
end

local function describe_stack(thread, depth)
  if coroutine.status(thread) == "dead" then return put("dead") end
  local callee
  for level = 0, DEEPEST do
    local frame = getinfo(thread, level, "Slnf")
    if not frame then
      opaque = opaque or level == 0 -- a coroutine that has not started does not show its function
      return
    end
    if frame.what ~= "C" then
      local line, last_use = frame.currentline, last_uses[frame.source]
      put("@" .. line .. (callee or ""))
      if frame.source ~= "=tutelage" then describe(frame.func, depth) end
      for step = 1, -1, -2 do -- locals, and then varargs
        for place = step, step * MOST_PARTS, step do
          local variable, value = getlocal(thread, level, place)
          if not variable then break end
          if (last_use and last_use[variable] or line) >= line then describe(value, depth) end
        end
      end
    end
    callee = frame.name
  end
  opaque = true
end

function describe(value, depth)
  local kind = type(value)
  if kind == "string" then return put(#value .. '"' .. value) end
  if kind == "number" then return put(format("%q", value)) end
  if not value or value == true then return put(tostring(value)) end
  local known = ids[value] and "$" .. ids[value] or lasting[value] or met[value]
  if known or kind == "userdata" then return put(known or name(value)) end
  if depth > DEEPEST or size > MOST_PARTS then
    opaque = true
    return
  end
  put(kind)
  met[value], depth = "^" .. size, depth + 1
  if kind == "table" then
    for key, item in next, value do
      describe(key, depth)
      describe(item, depth)
      if opaque then return end
    end
    put("}")
    describe(metatable_of(value), depth)
  elseif kind == "function" then
    local info = getinfo(value, "Su")
    -- Neither the state of an iterator such as gmatch's nor the code of a mod's own `load` can be seen.
    opaque = opaque or info.source ~= "=tutelage" and info.source:byte() ~= MOD_FILE
    put(info.source .. info.linedefined .. "-" .. info.lastlinedefined)
    if info.linedefined == info.lastlinedefined and info.what == "Lua" then put(string.dump(value, true)) end
    for place = 1, info.nups do describe((select(2, getupvalue(value, place))), depth) end
  else
    describe_stack(value, depth)
    put("}")
  end
end

---Two scenes that give the same text will do the same from here on, in the same game.
---@param slot integer
---@param ... integer the numbers of the handlers that the scene has registered
---@return string? text nil if that cannot be told
function introspection.holdings(slot, ...)
  parts, size, met, opaque = {}, 0, {}, false
  describe(scenes[slot], 0)
  for _, number in ipairs { ... } do describe(codec.functions[number], 0) end
  met = nil
  return not opaque and concat(parts, "\0") or nil
end

---@param running table<integer, thread> the scenes, by slot
return function(running)
  scenes = running
  name_all()
  return introspection
end
