-- What mods add to the standard libraries, such as `string.trim`. An addition is seen, and lasts, as a global would.
local guard = require("guard")
local meter = require("meter")
local internal = require("tables").internal

local status = coroutine.status

local additions = {}

---@type table<string, table<string, table>> by library, then by mod
local of_mods = {}
---@type table<string, table<thread, { mod: string, added: table }>> by library, then by scene
local of_scenes = {}

local function find(library, key)
  if not of_mods[library] then return nil end
  local mod = internal:scope()
  for scene, own in next, of_scenes[library] do
    local is_playing = status(scene) == "running" or status(scene) == "normal"
    if is_playing and own.mod == mod and own.added[key] ~= nil then return own.added[key] end
  end
  return (of_mods[library][mod] or {})[key]
end

---@return table? added nil where a global could not be set either
local function open(library)
  local mod, scope = internal:scope()
  of_mods[library] = of_mods[library] or {}
  of_scenes[library] = of_scenes[library] or setmetatable({}, { __mode = "k" })
  local mods, scenes, scene = of_mods[library], of_scenes[library], meter.current()
  if scope == "mod" then
    mods[mod] = mods[mod] or {}
    return mods[mod]
  elseif scope == "scene" then
    scenes[scene] = scenes[scene] or { mod = mod, added = {} }
    return scenes[scene].added
  end
end

---A library whose own functions cannot be replaced, and to which each mod may add others.
---@param name string
---@param contents table
---@return table
function additions.library(name, contents)
  local refuse = guard.refusal(name)
  setmetatable(contents, { __index = function(_, key) return find(name, key) end })
  return guard.protect({}, contents, function(face, key, value)
    if rawequal(contents[key], value) then return end -- `table.unpack = table.unpack or unpack`
    local added = rawget(contents, key) == nil and open(name) or refuse(face, key)
    added[key] = value
  end)
end

return additions
