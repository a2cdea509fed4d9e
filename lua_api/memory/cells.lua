-- The cells of kept tables: reading and writing them directly, with no log and no watcher.
local metatable_of, setupvalue = debug.getmetatable, debug.setupvalue
local math_type, next, rawequal, rawget, rawset, type = math.type, next, rawequal, rawget, rawset, type

---@class Kept
---@field store table the contents
---@field face table the table that mods hold
---@field meta table? the metatable that a mod gave it
---@field id integer? its number, if it was made in play
---@field original table? if it was made at loading: the first value of each key that has changed
---@field former table<any, any[]>? the same, in a list of one, where an update has changed that value since
---@field parent Kept? where it was found at loading, under `key`
---@field key any
---@field upvalues table<string, Variable>? if it stands for the locals of a file, or of a stored function
---@field has_closures boolean? whether it has ever held a function that was made in play
---@field reached_by Call? the latest call of mod code that has reached all of those
---@field has_new_metamethods boolean? whether it is in `cells.with_new_metamethods`
---@field variables table<string, Variable>? all of a file's locals, of which `upvalues` has those that are assigned
---@field length_before integer? a list's length at loading, before an update changed it

---@class Variable an upvalue, known by a function that has it, or else a global of a scene
---@field kept Kept where its value is logged, under `key`
---@field key string
---@field fn function?
---@field place integer?
---@field globals table?
---@field name string?
---@field users table<function, integer>? if it was made in play: the other functions that have it, and at which place
---@field is_assigned boolean? whether a stored function assigns it

local cells = {}

-- Functions serve as markers, since comparing one never calls a mod's `__eq`.
local function NIL() end
local function META() end
local function ID() end
cells.NIL, cells.META, cells.ID = NIL, META, ID

-- Lua reads metamethods raw, so these keys also stay in the emptied table, which can then be a metatable.
local FORWARDED, METAMETHODS = {}, { __index = true, __newindex = true, __len = true, __pairs = true }
METAMETHODS.__metatable, METAMETHODS.__mode = true, true
local OPERATORS = "add sub mul div mod pow unm idiv band bor bxor shl shr bnot concat eq lt le call close tostring name"
for name in OPERATORS:gmatch("%S+") do
  FORWARDED["__" .. name], METAMETHODS["__" .. name] = true, true
end
local IS_OBJECT = { table = true, ["function"] = true, thread = true }
cells.IS_OBJECT, cells.METAMETHODS = IS_OBJECT, METAMETHODS
local MOST_WATCHED = 200 -- metamethods; each is looked at after every call of mod code

---What was made in play, by number: a `Kept`, a function, a coroutine or a weak table.
cells.by_id = setmetatable({}, { __mode = "v" })
---@type table<Kept, true>
cells.changed = {}
---The metamethods of tables that were made at loading. They are there raw, so no `__newindex` sees them replaced.
---@type { kept: Kept, key: string }[]
local metamethods = {}
cells.metamethods = metamethods
---The tables that were made at loading, and that play has given a metatable or a metamethod.
---@type Kept[]
cells.with_new_metamethods = {}
---@type fun(face: table, key: any): any set by objects.lua: the `__index` of a kept table whose reads are watched
cells.index = nil

local by_id = cells.by_id

---Whether nothing tells the two apart. 1 and 1.0 differ, as do 0.0 and -0.0, and NaN is itself.
local function same(a, b)
  if type(a) ~= "number" then return rawequal(a, b) end
  return (a == b and (a ~= 0 or 1 / a == 1 / b) or a ~= a and b ~= b) and math_type(a) == math_type(b)
end
cells.same = same

---@param kept Kept
local function get(kept, key)
  if key == META then return kept.meta end
  if key == ID then return kept.id end
  return kept.store[key]
end
cells.get = get

---@type table<table, table<Kept, true>> by metatable, the kept tables that have had it
local instances = setmetatable({}, { __mode = "k" })
local WEAK_KEYS = { __mode = "k" }

---@param kept Kept
---@param meta table?
local function install(kept, meta)
  for name in next, FORWARDED do kept[name] = meta and rawget(meta, name) end
  kept.meta = meta
  if not meta then return end
  instances[meta] = instances[meta] or setmetatable({}, WEAK_KEYS)
  instances[meta][kept], kept.__index = true, cells.index
end
cells.install = install

---@param kept Kept
function cells.watch_metamethod(kept, key)
  if #metamethods == MOST_WATCHED then return end
  kept.watched = kept.watched or {}
  if not kept.watched[key] then kept.watched[key], metamethods[#metamethods + 1] = true, { kept = kept, key = key } end
end

---@param variable Variable
local function assign(variable, value)
  if variable.fn then setupvalue(variable.fn, variable.place, value) end
  if variable.globals then rawset(variable.globals, variable.name, value) end
end
cells.assign = assign

---Change a cell, and log nothing.
---@param kept Kept
local function put(kept, key, value)
  local original = kept.original
  if original then
    local first = original[key]
    if first == nil then
      first = get(kept, key)
      if first == nil then first = NIL end
      original[key], cells.changed[kept], kept.__index = first, true, cells.index
    end
    if first == NIL and value == nil then original[key] = nil end
    if (key == META or METAMETHODS[key]) and not kept.has_new_metamethods then
      kept.has_new_metamethods = true
      table.insert(cells.with_new_metamethods, kept)
    end
  end
  if key == META then return install(kept, value) end
  if key == ID then
    kept.id = value
    if value then by_id[value] = kept end
    return
  end
  kept.store[key] = value
  if kept.upvalues then return kept.upvalues[key] and assign(kept.upvalues[key], value) end
  if METAMETHODS[key] then
    rawset(kept.face, key, value)
    for instance in next, FORWARDED[key] and instances[kept.face] or {} do
      if rawequal(instance.meta, kept.face) then instance[key] = value end
    end
  end
  if original and METAMETHODS[key] then cells.watch_metamethod(kept, key) end
end
cells.put = put

---@type fun(t: table) set by traversal.lua, which must let go of a table that is about to be kept
cells.release = nil

---Leave only its metamethods in a table.
---@param t table
---@return table contents
---@return table? metatable
function cells.empty(t)
  cells.release(t)
  local store = {}
  for key, value in next, t do
    store[key] = value
    if not METAMETHODS[key] then rawset(t, key, nil) end
  end
  return store, metatable_of(t)
end

---Call `visit` with each object that a table holds and the key that leads to it, in the same order in every process.
---@param store table
---@param meta table?
---@param visit fun(value: any, key: any, is_key: boolean?)
function cells.each_object(store, meta, visit)
  local found
  for key, value in next, store do
    if IS_OBJECT[type(value)] or IS_OBJECT[type(key)] then
      found = found or {}
      found[key] = true
    end
  end
  for _, key in ipairs(found and cells.ordered_keys(found) or {}) do
    if IS_OBJECT[type(key)] then visit(key, false, true) end
    if IS_OBJECT[type(store[key])] then visit(store[key], key) end
  end
  if meta then visit(meta, META) end
end

---@type fun(t: table): any[] set by ordered.lua, which itself needs this module
cells.ordered_keys = nil

return cells
