-- What Python calls. Mod code always runs in a metered coroutine, and its failure comes back as a value.
local baseline = require("memory.baseline")
local cells = require("memory.cells")
local codec = require("codec")
local limits = require("host").limits
local meter = require("meter")
local objects = require("memory.objects")
local people = require("people")
local random_bits = require("random_bits")
local read_cache = require("read_cache")
local record = require("memory.record")
local tables = require("tables")
local write_buffer = require("write_buffer")
local CHOICE = require("threads").CHOICE
local stage = require("stage")
local globals = require("globals")
local modules = require("modules")

local run, enter, leave, getinfo = meter.run, objects.enter, objects.leave, debug.getinfo
local begin_passage, setlocale = record.begin_passage, os.setlocale
local SCENE_BUDGET, HANDLER_BUDGET = limits.scene_instructions, limits.handler_instructions
local WATCHERS = { record.recorder, record.player }
local DEEPEST_SITE = 10

---@type table<integer, thread>
local scenes = {}
---@type table<thread, table> the globals that each goes on among
local scene_globals = setmetatable({}, { __mode = "k" })

local scheduler = {
  failure = meter.failure,
  here = meter.here,
  missed_table = function()
    local name = tables.missed
    tables.missed = nil
    return name
  end,
  reference = people.reference,
  update = read_cache.update,
  clear = read_cache.clear,
  open_buffer = write_buffer.open,
  close_buffer = write_buffer.close,
  give_back_stream = random_bits.give_back,
  release = codec.release,
  mark = objects.mark,
  seek = objects.seek,
  compact = objects.compact,
  forget = objects.forget,
  keep_pinned = record.keep_pinned,
  begin_passage = begin_passage,
  show = record.show,
}

function scheduler.introspection() return require("introspection")(scenes) end

function scheduler.replay_passage(adoptions)
  random_bits.give_all_back()
  record.replay_passage(adoptions)
end

function scheduler.end_replay()
  random_bits.give_all_back()
  record.end_replay()
end

function scheduler.update_list(...) require("list_copies").update(...) end

function scheduler.copy_list(number) return require("list_copies").copy(number) end

---@return string? text
function scheduler.running_line()
  local label, number = string.match(meter.here() or "", "^(.*):(%d+)$")
  return label and globals.line("@" .. label, math.tointeger(number))
end

function scheduler.used() return meter.used end

function scheduler.dump_memory(held) return require("memory.saves").dump(held) end

function scheduler.load_memory(saved, enabled) return require("memory.saves").load(saved, enabled) end

function scheduler.take_gone() return require("memory.saves").take_gone() end

function scheduler.moved_key(reference, key)
  return require("memory.saves").moved(require("memory.references").kept(reference), key)
end

---@param depth integer how many calls of mod code are still under way
function scheduler.recover(depth)
  read_cache.batch = nil
  objects.recover(depth)
  modules.recover()
end

---@param ... integer the numbers of the handlers that the scene has registered
function scheduler.fingerprint(slot, ...)
  local held = { scenes[slot], ... }
  for place = 2, #held do held[place] = codec.functions[held[place]] end
  return require("fingerprint")(scene_globals[scenes[slot]], table.unpack(held))
end

---Make the mods' globals read-only, and keep all that Lua now holds.
---@param mods string[]
function scheduler.end_loading(mods)
  local starts = {}
  modules.end_loading(starts)
  for _, mod in ipairs(mods) do
    local contents = globals.freeze(mod)
    for _, name in ipairs(cells.ordered_keys(contents)) do
      if not objects.exempt[contents[name]] then
        starts[#starts + 1] = { root = mod, key = name, value = contents[name] }
      end
    end
  end
  for _, fn in ipairs(codec.functions) do starts[#starts + 1] = { value = fn } end
  baseline.keep(starts)
end

---@return string? syntax_error
function scheduler.check(label, text) return (select(2, globals.compile(label, text, {}))) end

---@param number integer
---@return string
function scheduler.place_of(number)
  local info = getinfo(codec.functions[number], "S")
  return info.source:byte() == 64 and info.source:sub(2) .. ":" .. info.linedefined or "?"
end

---@param number integer
---@return string code the same wherever in its file the function stands
function scheduler.code_of(number)
  local fn = codec.functions[number]
  return getinfo(fn, "S").what == "C" and "" or require("bytecode").read(fn).code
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
  stage.begin(env, actor and label)
  local chunk, err = globals.compile(label, text, env)
  if not chunk then return err end
  scenes[slot] = meter.thread(function()
    if result == "data" then return true, codec.encode_all("return", chunk()) end
    if result == "definitions" then return true, codec.encode(chunk(), "return", "definition", true) end
    chunk()
    return true, nil
  end)
  scene_globals[scenes[slot]] = env
end

function scheduler.prepare_module(slot, mod, label, name)
  scenes[slot] = meter.thread(function()
    modules.preload(mod, label, name)
    return true, nil
  end)
end

function scheduler.discard(slot) scenes[slot] = nil end

---A number for the lines that lead to the choice, to tell a menu from another choice with the same words.
local function site_of(thread)
  if not getinfo(thread, 4, "") then return getinfo(thread, 2, "l").currentline end -- straight from the top level
  local site = 0
  for level = 2, DEEPEST_SITE do
    local frame = getinfo(thread, level, "l")
    if not frame then break end
    site = (site * 8191 + frame.currentline) % 1000000007
  end
  return site
end

local function stepped(thread, could_wait, outer_globals, first, ...)
  scene_globals[thread], globals.may_wait, globals.running = globals.running, could_wait, outer_globals
  leave()
  if first ~= CHOICE then return first, ... end
  if ... == false then return true, nil end
  return site_of(thread), ...
end

---Gives false if it failed; true and its result if it ended; or the choice's site, and any plain options.
---@param slot integer
---@param may_choose boolean
---@param watcher 1|2|nil whether its use of Lua's memory is recorded, or replayed
---@param answer integer|string|nil
function scheduler.resume(slot, may_choose, watcher, answer)
  local thread, could_wait, outer_globals = scenes[slot], globals.may_wait, globals.running
  if watcher == 1 then begin_passage() end
  if watcher then objects.scene = slot end
  enter(WATCHERS[watcher], true)
  globals.may_wait, globals.running = may_choose, scene_globals[thread]
  return stepped(thread, could_wait, outer_globals, run(thread, SCENE_BUDGET, answer))
end

local function verdict(fn, ...)
  local result = fn(...)
  return result == nil and 1 or result and 2 or 3
end

local function data(fn, ...) return codec.encode_all("return", fn(...)) end

local function reason(fn, ...)
  local result, why = fn(...)
  return result and 2 or type(why) == "string" and why:sub(1, 4000) or 3
end

local WANTED = { verdict, data, reason }

---Gives false if the function failed. Else 1, 2 or 3 for a result of nil, true or false; or the text wanted.
---@param number integer
---@param watcher 1|2|nil for a handler that the scene registered, which counts as the scene's own code
---@param wanted 1|2|3 its truth, its results as JSON, or its reason for being false
---@return integer|string|false
function scheduler.call(number, watcher, wanted, ...)
  local thread, could_wait, outer_globals = meter.thread(WANTED[wanted]), globals.may_wait, globals.running
  enter(WATCHERS[watcher])
  globals.may_wait, globals.running = false, watcher and outer_globals or nil
  local result = run(thread, HANDLER_BUDGET, codec.functions[number], ...)
  globals.may_wait, globals.running = could_wait, outer_globals
  leave()
  return result
end

---Call every function with each row of the columns in turn. A row that fails is undone, and ends it.
---@param numbers integer[]
---@param count integer
---@return integer done
function scheduler.call_each(numbers, count, ...)
  local columns, width, done, mark = { ... }, select("#", ...), 0, nil
  local first, second, third, fourth = columns[1] or {}, columns[2] or {}, columns[3] or {}, columns[4] or {}
  local checkpoint, restart, functions = objects.checkpoint, meter.restart, {}
  for place, number in ipairs(numbers) do functions[place] = codec.functions[number] end
  local thread = meter.thread(function()
    for row = 1, (width == 3 or width == 4) and count or 0 do
      mark = checkpoint()
      for place = 1, #functions do
        restart()
        if width == 3 then
          functions[place](first[row], second[row], third[row])
        else
          functions[place](first[row], second[row], third[row], fourth[row])
        end
      end
      done = row
    end
    assert(done == count)
    return true
  end)
  local could_wait, outer_globals = globals.may_wait, globals.running
  enter(nil)
  globals.may_wait, globals.running, read_cache.batch, read_cache.asked = false, nil, {}, 0
  local is_done = run(thread, HANDLER_BUDGET)
  read_cache.batch = nil
  if not is_done and mark then
    objects.sync()
    objects.seek(mark)
    modules.recover()
  end
  globals.may_wait, globals.running = could_wait, outer_globals
  leave(true)
  return done
end

---The name of the last locale that lua/c_locale.py found harmless. Python is several times slower to ask for it.
local harmless

function scheduler.trust_locale() harmless = setlocale() end

---@param entry function which must not give nil, or Python would run it a second time
---@return any ... nothing, if the locale is another
function scheduler.if_harmless(entry, ...)
  if setlocale() == harmless then return entry(...) end
end

return scheduler
