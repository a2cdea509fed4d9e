-- Names for what the engine gives to mods, such as `math.floor`, `Game` and a scene's globals, so that a save can
-- refer to them.
local additions = require("additions")
local codec = require("codec")
local globals = require("globals")
local objects = require("memory.objects")
local ordered = require("ordered")
local raw = require("raw")

local given = {}

local ANY_MOD = "scratch"

---@return string[]? keys that lead to the value from the mod's globals
local function keys_to(value, mod)
  local contents = raw.contents(globals.of_mod(mod))
  for _, name in ipairs((ordered.keys(contents))) do
    local each = contents[name]
    if rawequal(each, value) then return { name } end
    local is_library, found = objects.exempt[each] == "engine", nil
    local members = is_library and (additions.standard(mod)[name] or debug.getmetatable(each).__index)
    for key, member in next, type(members) == "table" and members or {} do
      if rawequal(member, value) and not (found and found < key) then found = key end
    end
    if found then return { name, found } end
  end
end

local function reference(label, keys)
  return '{"path":[' .. codec.scalar(label) .. '],"given":' .. codec.encode(keys, "save", "path") .. "}"
end

---@type table<any, string|false>
local texts = setmetatable({}, { __mode = "k" })

---@param value table|function
---@return string? json
function given.encode(value)
  local kind = objects.exempt[value]
  if kind == "scene" or kind == "module" then
    local scope = debug.getmetatable(value).scope
    return reference(scope.label or scope.mod, {})
  end
  if texts[value] == nil then
    texts[value] = false
    for _, mod in ipairs { ANY_MOD, table.unpack((ordered.keys(globals.by_mod))) } do
      local keys = not texts[value] and keys_to(value, mod)
      if keys then texts[value] = reference(mod, keys) end
    end
  end
  return texts[value] or nil
end

---If it is one of the engine's, let the function be known by its name, and not by a number.
---@param fn function
function given.note(fn)
  local text = not objects.places[fn] and given.encode(fn)
  if text then objects.places[fn] = { text = text, key = text } end
end

---@param label string of a mod or a module
---@param keys string[]
function given.decode(label, keys)
  local mod = label:match("^[^/]*")
  if not keys[1] then return mod == label and globals.of_scene(mod) or require("modules").blank_globals(mod, label) end
  local value = raw.get(globals.of_mod(mod), keys[1])
  if keys[2] then value = objects.exempt[value] == "engine" and raw.get(value, keys[2]) or nil end
  if type(value) == "function" then given.note(value) end
  return value
end

return given
