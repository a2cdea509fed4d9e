-- What Python calls. Mod code always runs in a metered coroutine, and its failure comes back as a value.
local host = require("host")
local meter = require("meter")
local mirror = require("mirror")
local people = require("people")
local plain = require("plain")
local tables = require("tables")
local CHOICE = require("threads").CHOICE
local say, limits = host.sentences, host.limits

local run, yield, type, unpack, rawlen = meter.run, coroutine.yield, type, table.unpack, rawlen
local SCENE_BUDGET, HANDLER_BUDGET = limits.scene_instructions, limits.handler_instructions
local MOST_PLAIN_OPTIONS = 50
local LONGEST_PLAIN_OPTION = limits.variables // MOST_PLAIN_OPTIONS

---@type table<integer, thread>
local scenes = {}
local in_scene = false

tables.shortcuts.Game = {
  -- Python sees to conditions and to anything that is wrong. The waiting happens here.
  Choose = function(offer, api)
    return function(self, options)
      if not in_scene then meter.raise(say.only_scenes_choose) end
      local count = self == api and type(options) == "table" and rawlen(options) or 0
      local is_plain = count > 0 and count <= MOST_PLAIN_OPTIONS and next(options, count) == nil
      for i = 1, count do is_plain = is_plain and type(options[i]) == "string" and #options[i] < LONGEST_PLAIN_OPTION end
      if is_plain then
        local n = yield(CHOICE, unpack(options, 1, count))
        return n, options[n]
      end
      if not offer(self, options) then return nil end
      local n = yield(CHOICE)
      local option = options[n]
      return n, tostring(type(option) == "table" and (option.ID or option.TEXT) or option)
    end
  end,
  Get = function(general)
    return function(self, key, default)
      local value = general(self, key)
      if value == nil then return default end
      return value
    end
  end,
}

local globals = require("globals")

local scheduler = {
  failure = meter.failure,
  here = meter.here,
  reference = people.reference,
  update = mirror.update,
  clear = mirror.clear,
  freeze = globals.freeze,
  release = plain.release,
}

function scheduler.watching() return require("watching")(scenes) end

function scheduler.used() return meter.used end

---@return string? syntax_error
function scheduler.check(label, text) return (select(2, globals.compile(label, text, {}))) end

---@param number integer
---@return string
function scheduler.place_of(number)
  local info = debug.getinfo(plain.functions[number], "S")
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
    if result == "data" then return true, plain.encode_all("return", chunk()) end
    if result == "definitions" then return true, plain.encode(chunk(), "return", "definition", true) end
    chunk()
    return true, nil
  end)
end

function scheduler.discard(slot) scenes[slot] = nil end

local function stepped(outer, first, ...)
  in_scene = outer
  if first == CHOICE then return nil, ... end
  return first, ...
end

---Gives false if it failed; true and its result if it ended; or nil and the options, if they are all plain text.
---@param slot integer
---@param may_choose boolean
---@param answer integer?
function scheduler.resume(slot, may_choose, answer)
  local outer = in_scene
  in_scene = may_choose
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
  local thread, outer = meter.thread(verdict), in_scene
  in_scene = false
  local result = run(thread, HANDLER_BUDGET, plain.functions[number], ...)
  in_scene = outer
  return result
end

return scheduler
