-- Whose globals are whose: each mod's over the shared ones, and each run of a scene's over its mod's.
local guard = require("guard")
local library = require("library")
local meter = require("meter")
local objects = require("memory.objects")
local say = require("host").sentences

local globals = {}

---The text of each file that has been compiled, by the name that `debug.getinfo` gives it.
---@type table<string, string>
globals.texts = {}

---The globals of the scene or file whose own code is running. Nil in a handler.
---@type table?
globals.running = nil

---@type fun(mod: string): function gives the `require` of that mod's files; set by modules.lua
globals.requirer = nil

---Compile a mod's file. The `<close>` rules out tail calls at its top level, which would hide the line of an error.
---@param label string
---@param text string
---@param env table
---@return function? chunk
---@return string? syntax_error
function globals.compile(label, text, env)
  globals.texts["@" .. label] = text
  return load("local _ <close> = nil; " .. text:gsub("^#", "--", 1), "@" .. label, "t", env)
end

---Give a table of globals the names that belong to it alone, or to its mod.
---@param env table
---@param mod string
---@return table env
function globals.equip(env, mod)
  env._G, env.require = env, globals.requirer(mod)
  function env.load(chunk, name, _, ...)
    if type(name) == "string" then name = name:gsub("^@", "=") end -- only a mod's files are named with @
    if name == "=tutelage" then name = "=load" end
    local compiled, err = load(chunk, name, "t", select("#", ...) == 0 and env or (...))
    if compiled then return compiled end
    meter.caught(err)
    return nil, err
  end
  for name, value in next, library.of_mod(mod) do env[name] = value end
  return env
end

---@type table<string, table>
local of_mod = {}

---@param mod string
---@return table
function globals.of_mod(mod)
  if not of_mod[mod] then
    of_mod[mod] = globals.equip(setmetatable({}, { __index = library.shared, __metatable = false }), mod)
    objects.exempt[of_mod[mod]] = "mod"
  end
  return of_mod[mod]
end

---Its metatable's `modules` holds those modules that run afresh in each scene.
---@param mod string
---@return table
function globals.of_scene(mod)
  local env = setmetatable({}, { __index = globals.of_mod(mod), __metatable = false, modules = {} })
  objects.exempt[env] = "scene"
  return globals.equip(env, mod)
end

local function refuse(_, name) meter.raise(say.frozen:format(tostring(name))) end

---Make a mod's globals read-only.
---@param mod string
---@return table contents
function globals.freeze(mod)
  local env, contents = globals.of_mod(mod), setmetatable({}, { __index = library.shared })
  for name, value in next, env do contents[name], env[name] = value, nil end
  guard.protect(env, contents, refuse)
  objects.exempt[env] = "mod"
  return contents
end

return globals
