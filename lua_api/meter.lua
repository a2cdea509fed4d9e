-- Counts what mod code runs, and stops it. A stop is sticky: once `meter.stopped` is set, nothing more runs.
local host = require("host")
local say = host.sentences

local create, resume, running = coroutine.create, coroutine.resume, coroutine.running
local gethook, getinfo, sethook, time = debug.gethook, debug.getinfo, debug.sethook, os.time
local find, match, metatable_of, poll = string.find, string.match, debug.getmetatable, host.poll

local TICK, SMALL_TICK = 8000, 100 -- instructions between counts, in the engine's coroutines and in a mod's own
local ROOMY = 2 * 1024 -- KiB of memory, past which counts come sooner: one instruction may go through much of it
local POLL = 200000 -- instructions between looks at the time limit and at Ctrl-C
local LONGEST_TRACE = 2000000 -- lines; a count that falls due inside the line hook is lost, so tracing must end
local LONG_LIST, LONGEST_LIST = 50000, host.limits.memory // 8 -- items; no more than the second fit in memory
local OVERFLOWS = 8 -- stack overflows that use up a budget: each is slow, and may have cut a count short
local DESCRIBING = 100000 -- instructions for the `__tostring` of an error
local OUT_OF_MEMORY = "not enough memory"

---@class Meter
---@field stopped any why the running code was stopped: a sentence, or an exception of the host's
---@field used integer instructions of the code that ran last
---@field credit integer instructions that the engine has spent on keeping memory, which do not count against a mod
local meter = { stopped = nil, used = 0, credit = 0 }

local used, allowed, next_poll, second = 0, 0, 0, 0
local current ---@type thread?
local stopped_in, failed_in, failed_within, failure, failed_by_stop

---The places in mods' files on a coroutine's stack, innermost first.
---@param thread thread
---@param most integer
---@return string[]
local function frames(thread, most)
  local found = {}
  for level = 0, 200 do
    local frame = getinfo(thread, level, "Sl")
    if not frame or #found == most then break end
    if frame.source:byte() == 64 and frame.currentline > 0 then
      local place = frame.source:sub(2) .. ":" .. frame.currentline
      if place ~= found[#found] then found[#found + 1] = place end
    end
  end
  return found
end

local function refuse() error(meter.stopped, 0) end

---Raise the stop again. With a count of one, not even a `__close` handler gets an instruction in.
function meter.halt()
  sethook(refuse, "", 1)
  error(meter.stopped, 0)
end

---@param reason any
---@param thread thread? where it happened, if not here
function meter.stop(reason, thread)
  if meter.stopped == nil then meter.stopped, stopped_in = reason, thread or running() end
  meter.halt()
end

local thrown ---@type string? the last error, if a mod worded it

---Note where an error came from, while its stack is still there. A mod's own words mean nothing to the meter.
---@param thread thread
---@param level integer of the function that raised it
---@return any err
function meter.note_error(err, thread, level)
  local raiser = type(err) == "string" and getinfo(thread, level, "f")
  thrown = raiser and (raiser.func == error or raiser.func == assert) and err or nil
  return err
end

local function says(err, words)
  return type(err) == "string" and #err <= 300 and err ~= thrown and find(err, words, 1, true) ~= nil
end

---@param err any
---@return any reason if that error is one that nothing may catch
local function stop_for(err)
  if type(err) == "userdata" or err == OUT_OF_MEMORY then return err end
  if says(err, "resulting string too large") then return OUT_OF_MEMORY end
end

local function is_overflow(err) return says(err, "stack overflow") or says(err, "error in error handling") end

---Whether the error may have come from inside a hook. Hooks are then off, and a message handler, or the `__close` of
---a coroutine that it killed, would run uncounted.
---@param err any
function meter.is_dire(err) return meter.stopped ~= nil or stop_for(err) ~= nil or is_overflow(err) end

local function placed(message, thread)
  local place = frames(thread or running(), 1)[1] or current and frames(current, 1)[1]
  return place and place .. ": " .. message or message
end

---Call this with every error that is about to be handed to mod code.
---@param err any
---@param thread thread?
---@return any err with the mod's line in place of any line of the engine's
function meter.caught(err, thread)
  local reason = meter.stopped or stop_for(err)
  if reason then meter.stop(reason, thread) end
  if is_overflow(err) then meter.charge(allowed // OVERFLOWS) end
  local message = type(err) == "string" and match(err, "^tutelage:%d+: (.*)")
  return message and placed(message, thread) or err
end

---Raise an error at the mod's line.
---@param message string
function meter.raise(message) error(placed(message), 0) end

---@param place integer
---@param name string the function's
---@param cause string
function meter.bad_argument(place, name, cause) meter.raise(say.bad_argument:format(place, name, cause)) end

---@param expected string
function meter.wrong_type(place, name, expected, value)
  meter.bad_argument(place, name, expected .. " expected, got " .. type(value))
end

---@return integer value as C functions take it
function meter.integer(value, place, name)
  if not tonumber(value) then meter.wrong_type(place, name, "number", value) end
  return math.tointeger(value) or meter.bad_argument(place, name, "number has no integer representation")
end

---@param instructions number
local function charge(instructions)
  used, meter.credit = used + instructions - math.min(meter.credit, instructions * 7 // 8), 0
  if meter.stopped ~= nil then meter.halt() end
  if used > allowed then meter.stop(say.instructions:format(allowed)) end
  if used > next_poll or time() ~= second then
    next_poll, second = used + POLL, time()
    local returned, late = pcall(poll)
    if not returned or late then meter.stop(returned and say.late or late) end
  end
end
meter.charge = charge

---Look at the clock, around a call of C that may be slow. The engine's own work is not stopped.
function meter.glance()
  if time() ~= second and gethook() then charge(0) end
end

local function rehook(hook, mask, tick, ok, err)
  sethook(hook, mask, tick)
  if not ok then error(err, 0) end
  charge(tick // 4) -- setting the hook has begun its count afresh
end

---Run the engine's own work, which is bounded by the data and must not be stopped halfway.
---@param work function
function meter.unmetered(work, ...)
  local hook, mask, tick = gethook()
  if not hook then return work(...) end
  sethook()
  rehook(hook, mask, tick, pcall(work, ...))
end

---Give the next of several calls in one coroutine a budget of its own.
function meter.restart() used, next_poll = 0, next_poll - used end

---Call this before a loop in C over these places of a list.
---@param first integer
---@param last integer
function meter.check_span(first, last)
  local span = last + 0.0 - first
  if span > LONGEST_LIST then meter.stop(say.too_many_items:format(span + 1)) end
  if span > LONG_LIST then charge(0) end
end

local longest_tick = TICK

-- A loop over huge strings would take minutes to count a tick. So after each collection, which making one sets off,
-- the meter looks at the time and at the size of memory.
local alarm = {}
function alarm.__gc(self)
  setmetatable(self, alarm) -- in case there is no memory for a new one
  setmetatable({}, alarm) -- an old one would be passed over by minor collections
  setmetatable(self, nil)
  local hook, mask, tick = gethook()
  if not hook or tick == 1 or mask ~= "" and time() == second then return end
  sethook(function()
    longest_tick = math.max(TICK * ROOMY // math.ceil(collectgarbage("count")), SMALL_TICK // 2)
    sethook(hook, mask, math.min(tick, longest_tick))
    charge(tick // 4) -- setting the hook has begun its count afresh
  end, "", 1)
end
setmetatable({}, alarm)

local tracer ---@type fun(line: integer?)?

---Trace the coroutines that are made from now on.
---@param new fun(line: integer?)? is tail-called with each line, and with nil if it must give up
function meter.trace(new) tracer = new end

local function count()
  local _, _, tick = gethook()
  charge(tick)
end

---@param most integer instructions between counts
---@return fun(thread: thread)
local function hooker(most)
  return function(thread)
    local trace, tick = tracer, most < longest_tick and most or longest_tick
    if not trace then return sethook(thread, count, "", tick) end
    local lines = 0
    sethook(thread, function(_, line)
      if not line then return count() end
      lines = lines + 1
      if lines <= LONGEST_TRACE then return trace(line) end
      trace()
      sethook(count, "", tick)
    end, "l", tick)
  end
end

local hook_large, hook_small = hooker(host.timed and SMALL_TICK or TICK), hooker(SMALL_TICK)

---A coroutine for a scene or a handler.
---@param body function
---@return thread
function meter.thread(body)
  local thread = create(body)
  hook_large(thread)
  return thread
end

---A coroutine for a mod. Its count starts afresh, so making it costs what it could hide.
---@param body function
---@return thread
function meter.inner_thread(body)
  charge(SMALL_TICK)
  local thread = create(body)
  hook_small(thread)
  return thread
end

local function describe(err) return (select(2, pcall(tostring, err))) end

local function settle(thread, outer_thread, outer_used, outer_allowed, ok, ...)
  meter.used = used
  current, used, allowed, next_poll = outer_thread, outer_used, outer_allowed, outer_used + POLL
  if ok and meter.stopped == nil then return ... end
  local err = meter.note_error(..., thread, 0)
  local reason = meter.stopped or stop_for(err) or is_overflow(err) and say.overflow or nil
  local meta = not reason and type(err) == "table" and metatable_of(err)
  if meta and rawget(meta, "__tostring") then err = meter.run(meter.thread(describe), DESCRIBING, err) or err end
  -- There may be no memory left for a table.
  failure, failed_by_stop, failed_in, failed_within = reason or err, reason ~= nil, stopped_in or thread, thread
  meter.stopped, stopped_in = nil, nil
  return false
end

---Run a coroutine on a budget of its own. Gives what it yields or returns, or false: then ask `meter.failure`.
---@param thread thread
---@param budget integer
---@return any ...
function meter.run(thread, budget, ...)
  local outer_thread, outer_used, outer_allowed = current, used, allowed
  current, used, allowed, next_poll = thread, 0, budget, POLL
  return settle(thread, outer_thread, outer_used, outer_allowed, resume(thread, ...))
end

---@return any error a sentence, or an exception of the host's
---@return boolean stopped
---@return string places innermost first, one a line
function meter.failure()
  local err, places = failure, frames(failed_in, 6)
  if #places == 0 then places = frames(failed_within, 6) end
  failure, failed_in, failed_within = nil, nil, nil
  if type(err) == "table" and type(rawget(err, "message")) == "string" then err = rawget(err, "message") end
  if type(err) == "number" then err = tostring(err) end
  if type(err) ~= "string" and type(err) ~= "userdata" then err = say.odd_error:format(type(err)) end
  return type(err) == "string" and err:sub(1, 10000) or err, failed_by_stop, table.concat(places, "\n")
end

---@return thread? thread of the running scene or handler
function meter.current() return current end

---@return string? place the line that the running scene or handler is at
function meter.here() return current and frames(current, 1)[1] end

return meter
