-- Whose globals are whose: each mod's over the shared ones, and each run of a scene's over its mod's.
local host = require("host")
local guard = require("guard")
local library = require("library")
local meter = require("meter")
local internal = require("tables").internal
local say = host.sentences

local globals = {}

local LOADING = {}

---Compile a mod's file. The `<close>` rules out tail calls at its top level, which would hide the line of an error.
---@param label string
---@param text string
---@param env table
---@return function? chunk
---@return string? syntax_error
function globals.compile(label, text, env) return load("local _ <close> = nil; " .. text:gsub("^#", "--", 1), "@" .. label, "t", env) end

---A library runs among the globals of the code that asks for it, but looks in its own mod for further libraries.
---@param mod string
---@param env table
---@param loaded table<string, any>
local function requirer(mod, env, loaded)
  return function(name)
    local owner, label = internal:findLibrary(name, mod)
    if loaded[label] == LOADING then meter.raise(say.require_cycle:format(name)) end
    if loaded[label] == nil then
      local own = { require = requirer(owner, env, loaded) }
      setmetatable(own, { __index = env, __newindex = env, __metatable = false })
      local chunk = assert(globals.compile(label, internal:readLibrary(label), own))
      loaded[label] = LOADING
      local _ <close> = setmetatable({}, {
        __close = function()
          if loaded[label] == LOADING then loaded[label] = nil end
        end,
      })
      local result = chunk(name)
      loaded[label] = result == nil or result
    end
    return loaded[label]
  end
end

---@param mod string
---@param beneath table
---@return table
local function layer(mod, beneath)
  local env = setmetatable({}, { __index = beneath, __metatable = false })
  env._G, env.require = env, requirer(mod, env, {})
  function env.load(chunk, name, _, ...)
    if type(name) == "string" then name = name:gsub("^@", "=") end -- only a mod's files are named with @
    local compiled, err = load(chunk, name, "t", select("#", ...) == 0 and env or (...))
    if compiled then return compiled end
    meter.caught(err)
    return nil, err
  end
  -- Held here too, as each step through `__index` would slow every call.
  for _, name in ipairs(library.api_names) do env[name] = beneath[name] end
  return env
end

---@type table<string, table>
local of_mod = {}

---@param mod string
---@return table
function globals.of_mod(mod)
  of_mod[mod] = of_mod[mod] or layer(mod, library.shared)
  return of_mod[mod]
end

---@param mod string
---@return table
function globals.of_scene(mod) return layer(mod, globals.of_mod(mod)) end

local function refuse(_, name) meter.raise(say.frozen:format(tostring(name))) end

---@param mod string
function globals.freeze(mod)
  local env, contents = globals.of_mod(mod), setmetatable({}, { __index = library.shared })
  for name, value in next, env do contents[name], env[name] = value, nil end
  guard.protect(env, contents, refuse)
end

return globals
