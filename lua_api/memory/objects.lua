-- The tables and file-level locals that last from one step to the next. Every change to them is logged, for undo.
--
-- A kept table is emptied in place. Its metatable is then a `Kept`, which holds the contents and sees every write.
local cells = require("memory.cells")
local host = require("host")
local meter = require("meter")

local metatable_of, set_metatable = debug.getmetatable, debug.setmetatable
local getupvalue = debug.getupvalue
local next, rawequal, rawget, rawset, type = next, rawequal, rawget, rawset, type
local get, put, same, metamethods = cells.get, cells.put, cells.same, cells.metamethods
local IS_OBJECT, META = cells.IS_OBJECT, cells.META

---@class Watcher sees what a scene reads and writes: see memory/record.lua
---@field read fun(kept: Kept, key: any): any
---@field write fun(kept: Kept, key: any, value: any): boolean? true if the write is to go no further
---@field contents fun(kept: Kept): table
---@field adopted fun(value: any, kept: Kept, key: any)
---@field look fun()
---@field note fun(kept: Kept, key: any, value: any)?
---@field synced fun()? a variable has been found to hold something new, before other code runs
---@field is_scene boolean?

local objects = {}

local FEWEST_COMPACTED = 30000
local WRITE_COST = 100 -- instructions, about

---The engine's own tables, which are never kept.
---@type table<table, any>
objects.exempt = setmetatable({}, { __mode = "k" })
---The numbers of what was made in play, apart from kept tables.
objects.ids = setmetatable({}, { __mode = "k" })
---Where each function, coroutine or weak table that was made at loading was found.
---@type table<any, { parent: Kept, key: any }>
objects.places = setmetatable({}, { __mode = "k" })
---The functions that were made in play and stored: see memory/closures.lua.
---@type table<function, Closure>
objects.closures = setmetatable({}, { __mode = "k" })
---Every upvalue that there was at loading.
---@type table<userdata, Variable>
objects.upvalues = {}
---Those of them that some function assigns.
---@type Variable[]
objects.variables = {}
---@type Kept
objects.counter = { store = { made = 0 }, face = {} }
---Counts the times that other code than the running scene may have changed something.
objects.visits = 0
objects.is_replaying = false
---The slot of the latest scene that had a watcher.
objects.scene = 0
---@type table<Kept, integer> the length that each list was last found to have in this passage
objects.lengths = {}

local exempt, by_id, ids, places = objects.exempt, cells.by_id, objects.ids, objects.places
local variables, of_function = objects.variables, objects.closures
local watcher ---@type Watcher?
local depth, marks, watchers = 0, {}, {}
local closures -- memory/closures.lua, once a function has been stored
local is_polling = false -- whether there are any variables to compare
local log, top, high, dropped = {}, 0, 0, 0 -- three items a change; `dropped` of them are gone from the front
local floor, next_compaction = 0, FEWEST_COMPACTED -- no savepoint begins above the floor
local assign, index, length

---@param t any
---@return Kept?
local function kept_of(t)
  local meta = metatable_of(t)
  if meta and rawget(meta, "__newindex") == assign then return meta end
end
objects.kept_of = kept_of

---Keep only the first change to each cell, from this place in the log on.
local function compact(from)
  local seen, size = {}, from
  for at = from + 1, top, 3 do
    local kept, key = log[at], log[at + 1]
    local keys = seen[kept] or {}
    seen[kept] = keys
    if not keys[key] then
      keys[key], log[size + 1], log[size + 2], log[size + 3] = true, kept, key, log[at + 2]
      size = size + 3
    end
  end
  for at = size + 1, math.max(top, high) do log[at] = nil end
  top, high, next_compaction = size, size, 2 * size + FEWEST_COMPACTED
end

---@param kept Kept
local function change(kept, key, value)
  if top > next_compaction then meter.unmetered(compact, floor) end
  log[top + 1], log[top + 2], log[top + 3] = kept, key, get(kept, key)
  top, meter.credit = top + 3, meter.credit + WRITE_COST
  put(kept, key, value)
end
objects.change = change

---@return boolean
function objects.can_keep(t)
  local meta = metatable_of(t)
  return not exempt[t] and not (meta and rawget(meta, "__mode"))
end

---@param t table
---@param is_loading boolean
---@return Kept
function objects.keep(t, is_loading)
  local store, meta = cells.empty(t)
  local kept = {
    __index = is_loading and store or index,
    __newindex = assign,
    __len = length,
    __metatable = false,
    store = store,
    face = t,
    original = is_loading and {} or nil,
  }
  if meta then cells.install(kept, meta) end
  if is_loading then
    for key in next, t do cells.watch_metamethod(kept, key) end
  end
  set_metatable(t, kept)
  return kept
end

---Whether the value has yet to be given a number.
local function is_new(value)
  if exempt[value] or places[value] then return false end
  local kept = kept_of(value) or of_function[value]
  if kept then return not kept.id and not kept.original end
  return not rawequal(by_id[ids[value]], value) or ids[value] > objects.counter.store.made
end
objects.is_new = is_new

---@type fun(value: any, holder: Kept, key: any) set by memory/adoption.lua
objects.adopt = nil

---From now on there are variables to compare, whenever mod code starts and stops.
---@param of_closures table? memory/closures.lua, which is also to be told what that code reads
function objects.begin_polling(of_closures) closures, is_polling = closures or of_closures, true end

---`rawset`, and with `META` for the key `setmetatable`.
---@param kept Kept
local function set(kept, key, value)
  if key == nil or key ~= key and type(key) == "number" then
    meter.raise(key == nil and "table index is nil" or "table index is NaN")
  end
  if watcher and watcher.write(kept, key, value) then return end
  if IS_OBJECT[type(key)] and key ~= META and is_new(key) then meter.unmetered(objects.adopt, key, kept, false) end
  if IS_OBJECT[type(value)] and is_new(value) then meter.unmetered(objects.adopt, value, kept, key) end
  if closures then closures.note_held(kept, key, value) end
  change(kept, key, value)
end
objects.set = set

---`rawget`.
---@param kept Kept
local function read(kept, key)
  local value
  if watcher then value = watcher.read(kept, key) else value = kept.store[key] end
  if closures then closures.reach(value) end
  return value
end
objects.read = read

---The metatable that a mod gave it.
---@param kept Kept
---@return table?
local function metatable(kept)
  if watcher then return watcher.read(kept, META) end
  return kept.meta
end
objects.metatable = metatable

---A plain table with the contents, for reading.
---@param kept Kept
---@return table
function objects.contents(kept)
  if closures then closures.reach_all(kept) end
  return watcher and watcher.contents(kept) or kept.store
end

---`rawlen`. For a scene it is found by reading a few items, which is all that a replay then needs to know.
---@param kept Kept
---@return integer
function objects.length(kept)
  if not watcher then return #kept.store end
  local low = kept.__index == kept.store and #kept.store or objects.lengths[kept] or 0
  if low > 0 and read(kept, low) == nil then low = (low == 1 or read(kept, low - 1) ~= nil) and low - 1 or 0 end
  local above, stride = low + 1, 1
  while above < 1 << 40 and read(kept, above) ~= nil do low, above, stride = above, above + stride, stride * 2 end
  while above - low > 1 do
    local middle = (low + above) // 2
    if read(kept, middle) == nil then above = middle else low = middle end
  end
  objects.lengths[kept] = low
  return low
end

function index(face, key)
  local kept = metatable_of(face)
  local value
  if watcher then value = watcher.read(kept, key) else value = kept.store[key] end
  if closures then closures.reach(value == nil and face or value) end
  if value ~= nil then return value end
  local meta = kept.meta
  if watcher then meta = watcher.read(kept, META) end
  if not meta then return nil end
  local fallback = rawget(meta, "__index")
  if type(fallback) == "function" then return (fallback(face, key)) end
  return fallback and fallback[key]
end
cells.index = index

function assign(face, key, value)
  local kept = metatable_of(face)
  local store, original = kept.store, kept.original
  local old = store[key]
  -- The commonest write, in few steps: a number for another, in a cell that has changed before.
  if not watcher and type(value) == "number" and old and top <= next_compaction then
    if not (original and original[key] == nil) then
      log[top + 1], log[top + 2], log[top + 3] = kept, key, old
      top = top + 3
      store[key] = value
      return
    end
  end
  local meta = metatable(kept)
  local fallback = meta and rawget(meta, "__newindex")
  if not fallback or read(kept, key) ~= nil then return set(kept, key, value) end
  if type(fallback) == "function" then return fallback(face, key, value) end
  fallback[key] = value
end

function length(face)
  local kept = metatable_of(face)
  local meta = metatable(kept)
  local custom = meta and rawget(meta, "__len")
  if custom then return (custom(face)) end
  return objects.length(kept)
end

---Log the assignments to file-level locals, which no metamethod can see.
---@param is_extra boolean? see `closures.sync`
local function sync(is_extra)
  for at = 1, #variables do
    local variable = variables[at]
    local _, value = getupvalue(variable.fn, variable.place)
    local kept, key = variable.kept, variable.key
    local known = kept.store[key]
    if watcher and objects.is_replaying then known = watcher.read(kept, key) end
    if not same(value, known) then set(kept, key, value) end
  end
  if closures then closures.sync(is_extra) end
end
objects.sync = sync

---Mod code starts, or goes on after other code has run.
---@param is_passage boolean?
function objects.look(is_passage)
  if watcher then watcher.look() end
  if closures and depth > 0 then closures.look(is_passage) end
end

local function sync_metamethods()
  for at = 1, objects.is_replaying and 0 or #metamethods do
    local kept, key = metamethods[at].kept, metamethods[at].key
    local value = rawget(kept.face, key)
    if not rawequal(value, kept.store[key]) then set(kept, key, value) end
  end
end

---Put the file-level locals and the metamethods as the game has them, after a replay has had its own.
function objects.show_present()
  for _, each in ipairs(metamethods) do rawset(each.kept.face, each.key, each.kept.store[each.key]) end
  for _, variable in ipairs(variables) do cells.assign(variable, variable.kept.store[variable.key]) end
  if closures then closures.show_present() end
end

---@return integer depth how many calls of mod code are under way
---@return Watcher?
function objects.running() return depth, watcher end

---@return integer mark the place in the log that the game is at
function objects.mark() return top + dropped end

---@return integer mark a place that can be gone back to, while mod code goes on
function objects.checkpoint()
  if is_polling then sync() end
  if closures then
    closures.end_call()
    closures.look()
  end
  floor = top
  return top + dropped
end

---Undo or redo changes until the game is at the mark.
---@param mark integer
---@param keeps_redo boolean?
function objects.seek(mark, keeps_redo)
  mark, high = math.max(mark - dropped, 0), math.max(top, high)
  local first, last, step = top - 2, mark + 1, -3
  if mark > top then first, last, step = top + 1, mark - 2, 3 end
  for at = first, last, step do
    local kept, key, value = log[at], log[at + 1], log[at + 2]
    log[at + 2] = get(kept, key)
    put(kept, key, value)
  end
  top, floor, objects.visits = mark, mark, objects.visits + 1
  if not keeps_redo then
    for at = top + 1, high do log[at] = nil end
    high = top
  end
  objects.look()
end

---For a savepoint that has taken in many others.
---@param mark integer
---@return integer mark where the log now ends
function objects.compact(mark)
  compact(math.max(mark - dropped, 0))
  floor = top
  return top + dropped
end

---Drop the changes that can no longer be undone.
---@param mark integer? with none, all of them
function objects.forget(mark)
  local count = mark and math.max(mark - dropped, 0) or top
  log, top, dropped = table.move(log, count + 1, top, 1, {}), top - count, dropped + count
  high, floor, next_compaction = top, top, 2 * top + FEWEST_COMPACTED
end

---Put other objects in the place of some, throughout the log.
---@param substitutes table
function objects.substitute_in_log(substitutes)
  for at = 1, top do log[at] = substitutes[log[at]] or log[at] end
end

---Put a watcher in the place of the present one, which is given.
---@param new Watcher?
---@return Watcher?
function objects.swap_watcher(new)
  new, watcher = watcher, new
  return new
end

---Mod code is about to run.
---@param new Watcher?
---@param is_scene boolean? true for a scene itself, and not a handler of its own
function objects.enter(new, is_scene)
  if depth > 0 and is_polling then
    local made = objects.counter.store.made
    sync()
    if watcher and watcher.synced and made ~= objects.counter.store.made then watcher.synced() end
  end
  if depth > 0 and metamethods[1] then sync_metamethods() end
  if objects.is_replaying and not new then objects.show_present() end
  marks[depth + 1], watchers[depth + 1] = top + dropped, watcher
  depth, watcher, floor = depth + 1, new, top
  if is_polling then objects.look(is_scene) end
end

---It has ended, or waits. Python notes its changes in the open savepoint, or refuses them if the game is read-only.
---@param has_checkpoints boolean?
function objects.leave(has_checkpoints)
  if is_polling then
    sync()
    if closures then closures.end_call() end
  end
  if metamethods[1] then sync_metamethods() end
  local mark = marks[depth]
  if has_checkpoints then compact(math.max(mark - dropped, 0)) end
  if top + dropped > mark and not host.changed(mark, top + dropped) then objects.seek(mark) end
  depth, watcher, floor, objects.visits = depth - 1, watchers[depth], top, objects.visits + 1
  if is_polling then objects.look() end
end

---After the scheduler itself has failed.
---@param outer integer how many calls of mod code are still under way
function objects.recover(outer)
  while depth > outer do objects.leave() end
end

return objects
