-- What mods add to the standard libraries, such as `string.trim`.
--
-- Code sees the additions of its own file's module and mod, whoever calls it, and those of the scene that is playing.
-- An addition lasts as a global would. `require` passes a module's on to whoever asks.
local guard = require("guard")
local meter = require("meter")
local internal = require("tables").internal

local getinfo, status = debug.getinfo, coroutine.status

local additions = {}

---@alias Added table<string, table> by library; under `from`, the modules that have passed theirs on

---@class Scope a mod's files, or one module
---@field mod string
---@field label string? of a module
---@field added Added
---@field libraries table<string, table> `string`, `table` and the rest, as its code sees them

---The standard functions, by library; set by library.lua.
---@type fun(mod: string): table<string, table>
additions.standard = nil
---Those of the scene whose own code is running; set by globals.lua.
---@type fun(creates: boolean?): Added?
additions.of_scene = nil
---The module whose top level is running, if it is to be shared. `borrows` is set if it sees its caller's additions.
---@type { scope: Scope, borrows: boolean? }?
additions.loading = nil
---@type table<string, Scope> by the name that `debug.getinfo` gives a file
additions.of_source = {}

---@type table<string, Scope>
local of_mods = {}
---@type table<thread, { mod: string, added: Added }> a scene's are also seen by the handlers that run under it
local of_threads = setmetatable({}, { __mode = "k" })
---The keys that have ever been added, and those that a scene or a handler has.
local known, passing = {}, {}

local function get(added, library, key)
  local names = added and added[library]
  return names and names[key]
end

---@param scope Scope
local function from_play(scope, library, key)
  local value = get(additions.of_scene(), library, key)
  if value ~= nil then return value end
  for thread, own in next, of_threads do
    local state = status(thread)
    if state == "dead" then of_threads[thread] = nil end
    if (state == "running" or state == "normal") and (scope.label or own.mod == scope.mod) then
      value = get(own.added, library, key)
      if value ~= nil then return value end
    end
  end
end

---@param scope Scope
local function find(scope, library, key)
  if not known[key] then return nil end
  local own, loading = get(scope.added, library, key), additions.loading
  if own ~= nil and (scope.label or not passing[key] and not loading) then return own end
  local value = loading and get(loading.scope.added, library, key)
  if value ~= nil then return value end
  if passing[key] then value = from_play(scope, library, key) end
  if value == nil then
    own = get(additions.of_mod(scope.mod).added, library, key)
    if own ~= nil or not scope.label then return own end
    value = get(additions.of_mod((internal:scope())).added, library, key)
  end
  if loading and value ~= nil then loading.borrows = true end
  return value
end

---@param in_handlers boolean? whether a handler may have some, until it ends
---@return Added? added where a global would now be set
---@return boolean? is_passing
local function open(in_handlers)
  if additions.loading then return additions.loading.scope.added end
  local mod, kind = internal:scope()
  if kind == "mod" then return additions.of_mod(mod).added end
  if kind ~= "scene" and not in_handlers then return nil end
  local thread = meter.current()
  of_threads[thread] = of_threads[thread] or { mod = mod, added = kind == "scene" and additions.of_scene(true) or {} }
  return of_threads[thread].added, true
end

local function put(added, is_passing, library, key, value)
  added[library] = added[library] or {}
  added[library][key] = value
  known[key], passing[key] = true, passing[key] or is_passing
end

---A library whose own functions cannot be replaced, and to which others can be added.
---@param scope Scope
local function library_of(scope, library, standard)
  local refuse = guard.refusal(library)
  local contents = setmetatable({}, {
    __index = function(contents, key)
      if standard[key] == nil then return find(scope, library, key) end
      contents[key] = standard[key]
      return standard[key]
    end,
  })
  local function add(face, key, value)
    if rawequal(standard[key], value) and value ~= nil then return end -- `table.unpack = table.unpack or unpack`
    if value == nil and contents[key] == nil then return end
    local added, is_passing = open()
    if not added or standard[key] ~= nil then refuse(face, key) end
    put(added, is_passing, library, key, value)
  end
  return guard.protect(contents, add, function()
    local all = {}
    for key in next, known do all[key] = find(scope, library, key) end
    for key, value in next, standard do all[key] = value end
    return all
  end)
end

---@param mod string
---@param label string? of a module
---@return Scope
function additions.new_scope(mod, label)
  local scope = { mod = mod, label = label, added = {}, libraries = {} }
  for library, standard in next, additions.standard(mod) do
    scope.libraries[library] = library_of(scope, library, standard)
  end
  return scope
end

---@param mod string
---@return Scope
function additions.of_mod(mod)
  of_mods[mod] = of_mods[mod] or additions.new_scope(mod)
  return of_mods[mod]
end

---@param scope Scope
---@param visit fun(library: string, key: any, value: any)
function additions.each(scope, visit)
  for library, names in next, scope.added do
    for key, value in next, library ~= "from" and names or {} do visit(library, key, value) end
  end
end

---Give a module's additions to the code that requires it.
---@param scope Scope
function additions.pass_on(scope)
  if next(scope.added) == nil then return end
  local added, is_passing = open(true)
  if get(added, "from", scope.label) then return end
  added.from = added.from or {}
  added.from[scope.label] = true
  additions.each(scope, function(...) put(added, is_passing, ...) end)
end

---@type table<function, Scope|false>
local of_functions = setmetatable({}, { __mode = "k" })

---The `__index` behind the standard methods of strings. They all share it, so it asks whose code is looking.
function additions.method(_, key)
  if not known[key] then return nil end
  local caller = getinfo(2, "f").func
  local scope = of_functions[caller]
  if scope == nil then
    scope = additions.of_source[getinfo(caller, "S").source] or false
    of_functions[caller] = scope
  end
  return find(scope or additions.of_mod((internal:scope())), "string", key)
end

return additions
