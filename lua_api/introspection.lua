-- What the tools ask of running Lua: which lines run, where it is, and what globals there are.
local debug = require("debug")
local host = require("host")
local meter = require("meter")

local getinfo = debug.getinfo

local MOD_FILE, DEEPEST, MOST_SITES = ("@"):byte(), 30, 3

local introspection = {}

local grade = 0
---@type table<string, table<integer, integer>> for each file, the best grade at which each line has run
local grades = {}
---The same by function, which is quicker to ask for than the file. False for one that is no mod's.
local grades_in = setmetatable({}, {
  __mode = "k",
  __index = function(self, fn)
    local source = getinfo(fn, "S").source
    grades[source] = grades[source] or source:byte() == MOD_FILE and {}
    self[fn] = grades[source]
    return grades[source]
  end,
})
---@type table<thread, true> those whose line hook is off until there is a grade again
local paused = setmetatable({}, { __mode = "k" })

local function listen(thread, mask)
  local hook, _, tick = debug.gethook(thread)
  if hook and tick > 1 then debug.sethook(thread, hook, mask, tick) end -- a count of one is that of a stop
end

local function trace(line)
  if grade == 0 then
    paused[coroutine.running()] = true
    return listen(coroutine.running(), "")
  end
  if not line then
    for label in introspection.sites():gmatch("([^\0]+)\0%d+\0?") do host.reached(label, 0) end
    return
  end
  local lines = grades_in[getinfo(2, "f").func]
  if lines and (lines[line] or 0) < grade then
    lines[line] = grade
    host.reached(getinfo(2, "S").source:sub(2), line)
  end
end

---A line is reported when it runs at a higher grade than ever before. At 0, none is.
---@param new integer
function introspection.trace(new)
  grade = new
  meter.trace(trace)
  if new == 0 then return end
  for thread in next, paused do
    paused[thread] = nil
    listen(thread, "l")
  end
end

---@return string sites the innermost lines of mods' files that are running: a label and a number each
function introspection.sites()
  local thread, sites = meter.current(), {}
  for level = 0, thread and DEEPEST or -1 do
    local frame = getinfo(thread, level, "Sl")
    if not frame or #sites == MOST_SITES then break end
    if frame.source:byte() == MOD_FILE then sites[#sites + 1] = frame.source:sub(2) .. "\0" .. frame.currentline end
  end
  return table.concat(sites, "\0")
end

---@return string names those of the globals that a mod is given, with spaces between
function introspection.globals()
  local names = { "_G", "_ENV", "load", "require" }
  for name in next, require("library").globals(require("additions").of_mod("scratch")) do names[#names + 1] = name end
  return table.concat(names, " ")
end

return function() return introspection end
