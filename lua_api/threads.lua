-- `pcall`, `xpcall` and `coroutine` for mods: they cannot catch a stop, and they let a choice pass through.
local meter = require("meter")

local caught = meter.caught
local close, resume, running, status, yield =
  coroutine.close, coroutine.resume, coroutine.running, coroutine.status, coroutine.yield

local threads = { coroutine = {} }

---What `Game:Choose` yields. A function, so that no `__eq` of a mod's can get hold of it.
local function CHOICE() end
threads.CHOICE = CHOICE

---A mod's own coroutines. One that waits at a choice, or was stopped or overflowed, is false: no mod may resume or close it.
---@type table<thread, boolean>
local usable = setmetatable({}, { __mode = "k" })

local function checked(ok, ...)
  if ok then return ok, ... end
  return false, caught((...))
end

function threads.pcall(...) return checked(pcall(...)) end

function threads.xpcall(body, handler, ...)
  if type(handler) ~= "function" then meter.raise("bad argument #2 to 'xpcall' (function expected)") end
  return checked(xpcall(body, function(err)
    if meter.is_dire(err) then return err end
    return handler(caught(err))
  end, ...))
end

local function relay(thread, ok, ...)
  if not ok then
    local err = caught((...), thread)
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
  if type(body) ~= "function" then meter.raise("bad argument #1 to 'create' (function expected)") end
  local thread = meter.inner_thread(body)
  usable[thread] = true
  return thread
end

function library.resume(thread, ...)
  if not usable[thread] then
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

function library.isyieldable(thread) return usable[thread or running()] ~= nil and coroutine.isyieldable(thread or running()) end

library.status = status

return threads
