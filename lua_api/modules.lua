-- `require`. A module runs once and is then part of Lua's kept memory, unless its top level uses the game.
local additions = require("additions")
local baseline = require("memory.baseline")
local cells = require("memory.cells")
local globals = require("globals")
local internal = require("tables").internal
local library = require("library")
local meter = require("meter")
local objects = require("memory.objects")
local raw = require("raw")
local say = require("host").sentences
local threads = require("threads")

local modules = {}

---@class Module
---@field value any what it returned; nil while it is running
---@field globals table those that its top level set
---@field metatable table? the one that its top level gave `_G`
---@field scope Scope

---The modules that all code shares, by label.
---@type table<string, Module>
modules.shared = {}
---@type table<string, true>
local runs_afresh = {}
local is_loading = true
local trial ---@type { uses_game: boolean? }?

---Whether there is no game for the running code to use.
function modules.is_loading() return is_loading or trial ~= nil end

---The globals of the code that has called into a module.
local function callers_globals() return globals.running or globals.of_mod((internal:scope())) end

---@param module Module
local function find_global(module, name)
  local value = nil
  if objects.exempt[globals.running] == "scene" then value = rawget(globals.running, name) end
  if trial then
    if module.globals[name] ~= nil then return module.globals[name] end
    trial.uses_game = trial.uses_game or value ~= nil and not trial[name] or name == "Actor"
  end
  if value == nil then value = module.globals[name] end
  if value == nil then value = raw.get(globals.of_mod(module.scope.mod), name) end
  if value == nil then value = raw.get(callers_globals(), name) end
  return value
end

---A module's globals pass on to those of its caller. So does a metatable that it gives them.
---@param module Module
---@return table
local function environment(module)
  local env = globals.equip(library.globals(module.scope))
  env.require, objects.exempt[env] = globals.requirer(module.scope), "module"

  local function given() return module.metatable or not trial and raw.metatable(callers_globals()) or nil end

  local function set(_, name, value)
    if rawget(env, name) ~= nil then return rawset(env, name, value) end
    if module.value == nil then module.globals[name] = value end
    if not trial then raw.set(callers_globals(), name, value) end
  end

  ---@type Facade
  local facade = { get = function(_, name) return find_global(module, name) end, set = set }

  function facade.metatable()
    if trial and not module.metatable and raw.metatable(callers_globals()) then trial.uses_game = true end
    return given()
  end

  function facade.contents()
    local all = {}
    if trial then trial.uses_game = true end
    for _, part in ipairs { raw.contents(callers_globals()), module.globals, env } do
      for name, value in next, part do all[name] = value end
    end
    return all
  end

  function facade.set_metatable(_, meta)
    if module.value == nil then module.metatable = meta end
    if not trial then raw.setmetatable(callers_globals(), meta) end
  end

  return setmetatable(env, {
    scope = module.scope,
    own = module.globals,
    [raw.FACADE] = facade,
    __newindex = set,
    __index = function(_, name)
      local value = find_global(module, name)
      if value ~= nil then return value end
      return globals.missing(given(), env, name)
    end,
  })
end

---Globals for the stored functions of a module that runs afresh, as a save brings them back.
---@return table
function modules.blank_globals(owner, label)
  return environment { value = true, globals = {}, scope = additions.new_scope(owner, label) }
end

---@param loaded table<string, Module>
---@param loading table? for additions.lua, if the module is to be shared
---@return Module
local function run(loaded, owner, label, name, loading)
  local module, outer = { globals = {}, scope = additions.new_scope(owner, label) }, additions.loading
  local chunk = assert(globals.compile(label, internal:readLibrary(label), environment(module)))
  objects.exempt[module.scope], loaded[label] = "engine", module
  if loading then loading.scope, additions.loading = module.scope, loading end
  local _ <close> = setmetatable({}, {
    __close = function()
      if loading then additions.loading = outer end
      if module.value == nil then loaded[label] = nil end
    end,
  })
  local result = chunk(name, label)
  module.value = result == nil or result
  return module
end

---Where Lua's memory starts from, in a module.
---@param starts table[]
local function add_starts(starts, label, module)
  starts[#starts + 1] = { root = label, key = "return", value = module.value }
  local held = { ["metatable of _G"] = module.metatable }
  for name, value in next, module.globals do held["global " .. tostring(name)] = value end
  additions.each(module.scope, function(owner, key, value) held[owner .. "." .. tostring(key)] = value end)
  for _, key in ipairs(cells.ordered_keys(held)) do
    starts[#starts + 1] = { root = label, key = key, value = held[key] }
  end
  return starts
end

---Run a module in play as if the mods were still loading. If it cannot be, it runs afresh in each scene.
---@return Module?
local function try(owner, label, name)
  objects.sync()
  local outer, could_wait, mark, visits = trial, globals.may_wait, objects.mark(), objects.visits
  trial, globals.may_wait = {}, false
  local was_loading, loading = internal:beginTrial(), {}
  local stop_watching = baseline.watch_reads(function() loading.reads_play = true end)
  local is_sound, module = threads.pcall(run, modules.shared, owner, label, name, loading)
  stop_watching()
  objects.sync()
  local has_written = objects.mark() ~= mark or objects.visits ~= visits
  local uses_game = trial.uses_game or loading.borrows or loading.reads_play or has_written
  is_sound = not internal:endTrial(was_loading) and is_sound and not uses_game
  trial, globals.may_wait = outer, could_wait
  if is_sound then
    meter.unmetered(baseline.keep, add_starts({}, label, module), label)
    return module
  end
  meter.unmetered(objects.seek, mark)
  modules.shared[label], runs_afresh[label] = nil, true
end

---After a stop, which no `pcall` or `__close` outlives.
function modules.recover()
  trial, additions.loading = nil, nil
  for label, module in next, modules.shared do
    if module.value == nil then modules.shared[label] = nil end
  end
end

---@return Module
local function find(owner, label, name)
  local module = modules.shared[label]
  if not module and is_loading then module = run(modules.shared, owner, label, name, {}) end
  module = module or not runs_afresh[label] and try(owner, label, name)
  if module then return module end
  if trial then
    trial.uses_game = true
    error(label, 0)
  end
  local loaded = globals.running and debug.getmetatable(globals.running).modules or {}
  return loaded[label] or run(loaded, owner, label, name)
end

---Give the code that requires a module what its top level has set.
---@param module Module
local function pass_on(module)
  additions.pass_on(module.scope)
  local env = globals.running
  if not env then return end
  for key, value in next, module.globals do
    if trial then trial[key] = true end -- so that reading it does not count as a use of the scene
    if raw.get(env, key) == nil then raw.set(env, key, value) end
  end
  if module.metatable and not raw.metatable(env) then raw.setmetatable(env, module.metatable) end
end

function globals.requirer(scope)
  return function(name)
    local owner, label = internal:findLibrary(name, scope.mod)
    if owner == "" then return scope.libraries[name] end
    local module = find(owner, label, name)
    if module.value == nil then meter.raise(say.require_cycle:format(name)) end
    pass_on(module)
    return module.value
  end
end

---Load a module that a save holds some memory of.
function modules.preload(owner, label, name)
  if not modules.shared[label] and not runs_afresh[label] then try(owner, label, name) end
end

---The mods have loaded.
---@param starts table[] gets where Lua's memory starts from, in the modules so far
function modules.end_loading(starts)
  is_loading = false
  for _, label in ipairs(cells.ordered_keys(modules.shared)) do add_starts(starts, label, modules.shared[label]) end
end

return modules
