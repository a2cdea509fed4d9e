-- What Python calls. Mod code always runs in a metered coroutine, and its failure comes back as a value.
local host = require("host")
local meter = require("meter")
local read_cache = require("read_cache")
local people = require("people")
local codec = require("codec")
local waits = require("waits")
local CHOICE = require("threads").CHOICE
local limits = host.limits
require("stage")

local run = meter.run
local SCENE_BUDGET, HANDLER_BUDGET = limits.scene_instructions, limits.handler_instructions

---@type table<integer, thread>
local scenes = {}

local globals = require("globals")

local scheduler = {
  failure = meter.failure,
  here = meter.here,
  reference = people.reference,
  update = read_cache.update,
  clear = read_cache.clear,
  freeze = globals.freeze,
  release = codec.release,
}

function scheduler.introspection() return require("introspection")(scenes) end

function scheduler.used() return meter.used end

---@return string? syntax_error
function scheduler.check(label, text) return (select(2, globals.compile(label, text, {}))) end

---@param number integer
---@return string
function scheduler.place_of(number)
  local info = debug.getinfo(codec.functions[number], "S")
  return info.source:byte() == 64 and info.source:sub(2) .. ":" .. info.linedefined or "?"
end

---@type table<string, table>
local kept_globals = {}

---From now on, the scenes with this label share one set of globals, which the prelude starts off.
function scheduler.keep_globals(mod, label, prelude)
  kept_globals[label] = globals.of_scene(mod)
  assert(load(prelude, "=" .. label, "t", kept_globals[label]))()
end

---Make a scene, or a file that runs while mods load, ready for `resume`.
---@param slot integer
---@param actor string? nil for a file that loads: it runs among its mod's own globals
---@param result "data"|"definitions"|nil what to make of what it returns
---@return string? syntax_error
function scheduler.prepare(slot, mod, label, text, actor, result)
  local env = kept_globals[label] or actor and globals.of_scene(mod) or globals.of_mod(mod)
  if actor then env.Actor = people.reference(actor) end
  local chunk, err = globals.compile(label, text, env)
  if not chunk then return err end
  scenes[slot] = meter.thread(function()
    if result == "data" then return true, codec.encode_all("return", chunk()) end
    if result == "definitions" then return true, codec.encode(chunk(), "return", "definition", true) end
    chunk()
    return true, nil
  end)
end

function scheduler.discard(slot) scenes[slot] = nil end

local function stepped(outer, first, ...)
  waits.allowed = outer
  if first == CHOICE and ... == false then return true, nil end
  if first == CHOICE then return nil, ... end
  return first, ...
end

---Gives false if it failed; true and its result if it ended; or nil and the options, if they are all plain text.
---@param slot integer
---@param may_choose boolean
---@param answer integer?
function scheduler.resume(slot, may_choose, answer)
  local outer = waits.allowed
  waits.allowed = may_choose
  return stepped(outer, run(scenes[slot], SCENE_BUDGET, answer))
end

local function verdict(fn, ...)
  local result = fn(...)
  return result == nil and 1 or result and 2 or 3
end

---Gives false if the function failed; else 1, 2 or 3 for a result of nil, something true, or false.
---@param number integer
---@return integer|false
function scheduler.call(number, ...)
  local thread, outer = meter.thread(verdict), waits.allowed
  waits.allowed = false
  local result = run(thread, HANDLER_BUDGET, codec.functions[number], ...)
  waits.allowed = outer
  return result
end

return scheduler
