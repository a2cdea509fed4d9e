-- Whose globals are whose: each mod has its own, and each run of a scene has its own over its mod's.
local additions = require("additions")
local library = require("library")
local meter = require("meter")
local objects = require("memory.objects")
local raw = require("raw")
local say = require("host").sentences

local metatable_of, rawget, rawset, FACADE = debug.getmetatable, rawget, rawset, raw.FACADE

local globals = {}

---@class GlobalsMeta the real metatable of a table of globals
---@field scope Scope
---@field inherited table? the names that it shows and does not hold
---@field is_frozen boolean?
---@field modules table by label, those that run afresh in each scene; and the rest of what it holds out of sight

local GIVEN, ADDED = 1, 2 -- keys of `modules`: the metatable that a mod has set, and a scene's additions

---The text of each file that has been compiled, by the name that `debug.getinfo` gives it.
---@type table<string, string>
globals.texts = {}

---@type table<string, { text: string, [integer]: string }>
local lines_of = {}

---@param source string a key of `texts`
---@param number integer
---@return string?
function globals.line(source, number)
  local text, lines = globals.texts[source] or "", lines_of[source]
  if not lines or lines.text ~= text then
    lines = { text = text }
    if string.find(text, "\r", 1, true) then text = string.gsub(text, "\r\n?", "\n") end
    local from = 1
    while from <= #text do
      local to = string.find(text, "\n", from, true) or #text + 1
      lines[#lines + 1], from = string.sub(text, from, to - 1), to + 1
    end
    lines_of[source] = lines
  end
  return lines[number]
end

---The globals of the scene or file whose own code is running. Nil in a handler.
---@type table?
globals.running = nil
---Whether that code is a scene's, which may wait for the player.
globals.may_wait = false

---@type fun(scope: Scope): function gives the `require` of that code; set by modules.lua
globals.requirer = nil

function additions.of_scene(creates)
  if objects.exempt[globals.running] ~= "scene" then return nil end
  local held = metatable_of(globals.running).modules
  if creates then held[ADDED] = held[ADDED] or {} end
  return held[ADDED]
end

-- It rules out tail calls at a file's top level, which would hide the line of an error.
local PROLOGUE = "local _no_tail_calls_ <close> = nil; "

---Lua names only the first byte of a character that it cannot read. The shortest text that fails so ends there.
---@param code string
---@param err string
---@return string err with the whole character
local function with_character(code, name, err)
  local before = err:match("^(.*near ')<\\%d%d%d>'$")
  local low, high = 1, #code
  while before and low < high do
    local middle = (low + high) // 2
    if select(2, load(code:sub(1, middle), name, "t")) == err then high = middle else low = middle + 1 end
  end
  local character = before and code:match("^" .. utf8.charpattern, low)
  return character and before .. character .. "'" or err
end

---@param label string
---@param text string
---@param env table
---@return function? chunk
---@return string? syntax_error
function globals.compile(label, text, env)
  globals.texts["@" .. label] = text
  if metatable_of(env) then additions.of_source["@" .. label] = metatable_of(env).scope end
  local code = PROLOGUE .. (text:byte() == 35 and "--" or "") .. text
  local chunk, err = load(code, "@" .. label, "t", env)
  return chunk, err and with_character(code, "@" .. label, err)
end

---Give a table of globals the names that belong to it alone.
---@param env table
---@return table env
function globals.equip(env)
  env._G = env
  function env.load(chunk, name, mode, ...)
    if type(name) == "string" then name = name:gsub("^@", "=") end -- only a mod's files are named with @
    if name == "=tutelage" then name = "=load" end
    meter.glance()
    mode = (mode == nil or tostring(mode):find("t", 1, true)) and "t" or ""
    local compiled, err = load(chunk, name, mode, select("#", ...) == 0 and env or (...))
    if compiled then return compiled end
    return nil, meter.caught(err)
  end
  return env
end

---A global that is not set, as the metatable that a mod has given `_G` would have it.
---@param given table?
function globals.missing(given, env, name)
  local fallback = given and raw.get(given, "__index")
  if type(fallback) == "function" then return (fallback(env, name)) end
  return fallback and fallback[name]
end

local function inherited(env, name)
  local names = metatable_of(env).inherited
  return names and rawget(names, name)
end

local function index(env, name)
  local value = inherited(env, name)
  if value ~= nil then return value end
  return globals.missing(raw.metatable(env), env, name)
end

local function assign(env, name, value)
  local given = raw.metatable(env)
  local fallback = given and inherited(env, name) == nil and raw.get(given, "__newindex")
  if type(fallback) == "function" then return fallback(env, name, value) end
  if fallback then fallback[name] = value else rawset(env, name, value) end
end

local function refuse(_, name) meter.raise(say.frozen:format(tostring(name))) end

---@param meta GlobalsMeta
---@return GlobalsMeta
local function wire(meta)
  local given = meta.modules[GIVEN]
  meta.__index, meta.__newindex = given and index or meta.inherited, meta.is_frozen and refuse or given and assign
  return meta
end

---@type Facade
local GLOBALS = {
  get = inherited,
  set = function(env, name, value) (metatable_of(env).is_frozen and refuse or rawset)(env, name, value) end,
  contents = function(env)
    local all = {}
    for _, part in ipairs { metatable_of(env).inherited or {}, env } do
      for name, value in next, part do all[name] = value end
    end
    return all
  end,
  metatable = function(env) return metatable_of(env).modules[GIVEN] end,
  set_metatable = function(env, given)
    local meta = metatable_of(env)
    if meta.is_frozen then refuse(env, "metatable") end
    meta.modules[GIVEN] = given
    wire(meta)
  end,
}

---@type table<string, table>
local of_mod = {}
globals.by_mod = of_mod

---@param mod string
---@return table
function globals.of_mod(mod)
  if not of_mod[mod] then
    local scope = additions.of_mod(mod)
    local env = globals.equip(library.globals(scope))
    env.require, objects.exempt[env] = globals.requirer(scope), "mod"
    of_mod[mod] = setmetatable(env, { scope = scope, modules = {}, [FACADE] = GLOBALS })
  end
  return of_mod[mod]
end

---@param mod string
---@return table
function globals.of_scene(mod)
  local parent = globals.of_mod(mod)
  local of_parent, env = metatable_of(parent), globals.equip({})
  local names = of_parent.inherited or parent
  for name in next, library.api(mod) do env[name] = rawget(names, name) end -- held here, for speed
  objects.exempt[env] = "scene"
  local held = { [GIVEN] = of_parent.modules[GIVEN] }
  return setmetatable(env, wire { scope = of_parent.scope, inherited = names, modules = held, [FACADE] = GLOBALS })
end

---Make a mod's globals read-only.
---@param mod string
---@return table held by name, all that its scripts have left in them, or out of sight
function globals.freeze(mod)
  local env, contents = globals.of_mod(mod), {}
  local meta = metatable_of(env)
  local standard, held = library.globals(meta.scope), { ["metatable of _G"] = meta.modules[GIVEN] }
  for name, value in next, env do
    contents[name] = value
    if not rawequal(standard[name], value) then held[name] = value end
    rawset(env, name, nil)
  end
  additions.each(meta.scope, function(owner, key, value) held[owner .. "." .. tostring(key)] = value end)
  meta.inherited, meta.is_frozen = contents, true
  wire(meta)
  return held
end

return globals
