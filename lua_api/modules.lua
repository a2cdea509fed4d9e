-- `require`. A module runs once and is then part of Lua's kept memory, unless its top level uses the game.
local baseline = require("memory.baseline")
local globals = require("globals")
local internal = require("tables").internal
local library = require("library")
local meter = require("meter")
local objects = require("memory.objects")
local say = require("host").sentences
local threads = require("threads")
local waits = require("waits")

local modules = {}

---@class Module
---@field value any what it returned; nil while it is running
---@field globals table those that its top level set

---The modules that all code shares, by label.
---@type table<string, Module>
modules.shared = {}
---@type table<string, true>
local runs_afresh = {}
local is_loading = true
local trial ---@type { uses_game: boolean? }?

---The globals of the code that has called into a module.
local function callers_globals() return globals.running or globals.of_mod((internal:scope())) end

---@param owner string
---@param module Module
---@return table
local function environment(owner, module)
  local env = globals.equip({}, owner)
  for name, value in next, library.shared do env[name] = env[name] or value end
  objects.exempt[env] = "module"
  return setmetatable(env, {
    __metatable = false,
    __index = function(_, name)
      local value = nil
      if objects.exempt[globals.running] == "scene" then value = rawget(globals.running, name) end
      if trial then
        if module.globals[name] ~= nil then return module.globals[name] end
        trial.uses_game = trial.uses_game or value ~= nil and not trial[name] or name == "Actor"
      end
      if value == nil then value = module.globals[name] end
      if value == nil then value = globals.of_mod(owner)[name] end
      if value == nil then value = callers_globals()[name] end
      return value
    end,
    __newindex = function(_, name, value)
      if module.value == nil then module.globals[name] = value end
      if not trial then callers_globals()[name] = value end
    end,
  })
end

---@param loaded table<string, Module>
---@return Module
local function run(loaded, owner, label, name)
  local module = { globals = {} }
  local chunk = assert(globals.compile(label, internal:readLibrary(label), environment(owner, module)))
  loaded[label] = module
  local _ <close> = setmetatable({}, {
    __close = function()
      if module.value == nil then loaded[label] = nil end
    end,
  })
  local result = chunk(name)
  module.value = result == nil or result
  return module
end

---Where Lua's memory starts from, in a module.
---@param starts table[]
local function add_starts(starts, label, module)
  starts[#starts + 1] = { root = label, key = "return", value = module.value }
  for _, name in ipairs(objects.ordered_keys(module.globals)) do
    starts[#starts + 1] = { root = label, key = "global " .. tostring(name), value = module.globals[name] }
  end
  return starts
end

---Run a module in play as if the mods were still loading. If it cannot be, it runs afresh in each scene.
---@return Module?
local function try(owner, label, name)
  objects.sync()
  local outer, allowed, mark, visits = trial, waits.allowed, objects.mark(), objects.visits
  trial, waits.allowed = {}, false
  local was_loading = internal:beginTrial()
  local is_sound, module = threads.pcall(run, modules.shared, owner, label, name)
  objects.sync()
  local has_written = objects.mark() ~= mark or objects.visits ~= visits
  is_sound = not internal:endTrial(was_loading) and is_sound and not trial.uses_game and not has_written
  trial, waits.allowed = outer, allowed
  if is_sound then
    meter.unmetered(baseline.keep, add_starts({}, label, module), label)
    return module
  end
  meter.unmetered(objects.seek, mark)
  modules.shared[label], runs_afresh[label] = nil, true
end

---After a stop, which no `pcall` or `__close` outlives.
function modules.recover()
  trial = nil
  for label, module in next, modules.shared do
    if module.value == nil then modules.shared[label] = nil end
  end
end

---@return Module
local function find(owner, label, name)
  local module = modules.shared[label]
  if not module and is_loading then module = run(modules.shared, owner, label, name) end
  module = module or not runs_afresh[label] and try(owner, label, name)
  if module then return module end
  if trial then
    trial.uses_game = true
    error(label, 0)
  end
  local loaded = globals.running and debug.getmetatable(globals.running).modules or {}
  return loaded[label] or run(loaded, owner, label, name)
end

---@type table<string, function>
local requirers = {}

function globals.requirer(mod)
  requirers[mod] = requirers[mod] or function(name)
    local owner, label = internal:findLibrary(name, mod)
    local module = find(owner, label, name)
    if module.value == nil then meter.raise(say.require_cycle:format(name)) end
    local env = globals.running
    for key, value in next, env and module.globals or {} do
      if trial then trial[key] = true end -- so that reading it does not count as a use of the scene
      if env[key] == nil then env[key] = value end
    end
    return module.value
  end
  return requirers[mod]
end

---Load a module that a save holds some memory of.
function modules.preload(owner, label, name)
  if not modules.shared[label] and not runs_afresh[label] then try(owner, label, name) end
end

---The mods have loaded.
---@param starts table[] gets where Lua's memory starts from, in the modules so far
function modules.end_loading(starts)
  is_loading = false
  for _, label in ipairs(objects.ordered_keys(modules.shared)) do add_starts(starts, label, modules.shared[label]) end
end

return modules
