-- `pcall`, `xpcall` and `coroutine` for mods: they cannot catch a stop, and they let a choice pass through.
local meter = require("meter")

local caught, note_error = meter.caught, meter.note_error
local close, resume, running, status, yield =
  coroutine.close, coroutine.resume, coroutine.running, coroutine.status, coroutine.yield
local isyieldable = coroutine.isyieldable

local threads = { coroutine = {} }

---What `Game:Choose` yields. A function, so that no `__eq` of a mod's can get hold of it.
local function CHOICE() end
threads.CHOICE = CHOICE

---A mod's own coroutines, and whether it may resume or close each: not one that waits at a choice, or has overflowed.
---@type table<thread, boolean>
local usable = setmetatable({}, { __mode = "k" })

local function checked(ok, ...)
  if ok then return ok, ... end
  return false, caught((...))
end

local function note(err) return (note_error(err, running(), 3)) end

function threads.pcall(body, ...) return checked(xpcall(body, note, ...)) end

---After a stack overflow, the handler runs once the stack has been unwound.
local function handled(handler, state, ok, ...)
  if ok then return ok, ... end
  if state.is_handled and rawequal(state.result, (...)) and meter.stopped == nil then return false, (...) end
  return false, (select(2, threads.pcall(handler, caught((...)))))
end

function threads.xpcall(body, handler, ...)
  if type(handler) ~= "function" then meter.wrong_type(2, "xpcall", "function", handler) end
  local state = {}
  return handled(handler, state, xpcall(body, function(err)
    state.is_handled = false
    if meter.is_dire(note_error(err, running(), 3)) then return err end
    state.result, state.is_handled = handler(caught(err)), true
    return state.result
  end, ...))
end

local function relay(thread, ok, ...)
  if not ok then
    local err = caught(note_error(..., thread, 0), thread)
    usable[thread] = not meter.is_dire(err)
    return false, err
  elseif ... == CHOICE then
    return relay(thread, resume(thread, yield(...)))
  end
  usable[thread] = true
  return ok, ...
end

local library = threads.coroutine

function library.create(body)
  if type(body) ~= "function" then meter.wrong_type(1, "create", "function", body) end
  local thread = meter.inner_thread(body)
  usable[thread] = true
  return thread
end

function library.resume(thread, ...)
  if not usable[thread] then
    if type(thread) ~= "thread" then meter.wrong_type(1, "resume", "thread", thread) end
    return false, status(thread) == "dead" and "cannot resume dead coroutine" or "cannot resume non-suspended coroutine"
  end
  usable[thread] = false
  return relay(thread, resume(thread, ...))
end

function library.close(thread)
  if usable[thread] then
    usable[thread] = false
    return relay(thread, close(thread))
  end
  if type(thread) ~= "thread" then meter.wrong_type(1, "close", "thread", thread) end
  if status(thread) == "normal" then meter.raise("cannot close a normal coroutine") end
  if status(thread) ~= "dead" then meter.raise("cannot close a running coroutine") end
  return true
end

local function unwrap(thread, ok, ...)
  if ok then return ... end
  local err = ...
  if usable[thread] and status(thread) == "dead" then err = select(2, library.close(thread)) or err end
  error(err, 0)
end

function library.wrap(body)
  if type(body) ~= "function" then meter.wrong_type(1, "wrap", "function", body) end
  local thread = library.create(body)
  return function(...) return unwrap(thread, library.resume(thread, ...)) end
end

function library.yield(...)
  if usable[running()] == nil then meter.raise("attempt to yield from outside a coroutine") end
  return yield(...)
end

function library.running()
  local thread = running()
  return thread, usable[thread] == nil
end

function library.isyieldable(thread)
  if thread == nil then thread = running() end
  return isyieldable(thread) and usable[thread] ~= nil
end

library.status = status

return threads
