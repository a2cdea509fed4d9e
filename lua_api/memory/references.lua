-- Lua values as JSON that names objects, and back. docs/saves.md describes the form.
local baseline = require("memory.baseline")
local cells = require("memory.cells")
local codec = require("codec")
local objects = require("memory.objects")
local ordered = require("ordered")
local people = require("people")

local kept_of, META = objects.kept_of, cells.META

local references = {}

local SPECIAL_NUMBERS = { inf = math.huge, ["-inf"] = -math.huge, nan = 0 / 0 }
local NAME_KEYS = { "id", "ID", "name", "NAME", "key", "title" }

---What tells a list's item from its neighbours: its id or name, else a hash of the plain values that it began with.
---@return string|number|nil
local function identity(item)
  local kept = kept_of(item)
  if not kept then return nil end
  for _, key in ipairs(NAME_KEYS) do
    local name = baseline.get(kept, key)
    if type(name) == "string" or math.type(name) == "integer" then return name end
  end
  local contents, hash = baseline.contents(kept), 0
  for _, key in ipairs((ordered.keys(contents))) do
    local text = (codec.scalar(key) or "") .. (codec.scalar(contents[key]) or "")
    for at = 1, math.min(#text, 200) do hash = (hash * 31 + text:byte(at)) % 1000000007 end
  end
  return hash
end

---@param place { parent: Kept?, key: any, path: table? }
---@return table
local function path_of(place)
  local path = {}
  while place.parent do
    local key, parent = place.key, place.parent
    if key == META then
      key = { meta = true }
    elseif math.type(key) == "integer" and key >= 1 and key <= baseline.length(parent) then
      key = { item = key, of = baseline.length(parent), named = identity(baseline.get(parent, key)) }
    elseif type(key) == "function" then
      key = { other = 0 }
    else
      key = baseline.saved_key(parent, key)
    end
    table.insert(path, 1, key)
    place = parent
  end
  table.insert(path, 1, place.key)
  return path
end

---@param place { text: string?, id: integer? } a `Kept`, or where something else was found
---@return string
function references.to_place(place)
  if place.id then return '{"made":' .. place.id .. "}" end
  place.text = place.text or '{"path":' .. codec.encode(path_of(place), "save", "path") .. "}"
  return place.text
end

---@param value any
---@return string? json nil if a save cannot hold it
function references.encode(value)
  local text = codec.scalar(value)
  if text then return text end
  if type(value) == "number" then
    return ('{"number":"%s"}'):format(value ~= value and "nan" or value > 0 and "inf" or "-inf")
  end
  if value == META then return '{"meta":true}' end
  if people.ids[value] then return codec.encode(value, "save", "person") end
  local closure = objects.closures[value]
  if closure and not require("memory.saved_closures").name(closure) then return nil end
  local place = closure or kept_of(value) or objects.places[value]
  if place then return (place.id or not place.store or place.original) and references.to_place(place) or nil end
  if objects.exempt[value] then return require("memory.given").encode(value) end
  local meta = type(value) == "table" and debug.getmetatable(value)
  local mode = meta and rawget(meta, "__mode")
  return type(mode) == "string" and '{"weak":' .. codec.scalar(mode) .. "}" or nil
end

---@type fun(path: table)
references.on_guess = function() end

---The item that an update may have moved.
local function find_item(list, step, path)
  if not list.items then
    list.items = {}
    for place = 1, baseline.length(list) do
      local named = identity(baseline.get(list, place))
      if named ~= nil then list.items[named] = list.items[named] == nil and place end
    end
  end
  local place = step.named ~= nil and list.items[step.named]
  if place then return baseline.get(list, place) end
  if baseline.length(list) ~= step.of then
    if place == nil then return nil end
    references.on_guess(path)
  end
  return baseline.get(list, step.item)
end

---@return any value what was at the path when the mods loaded
---@return Kept? kept
local function follow(path)
  local kept, value = baseline.roots[path[1]], nil
  for at = 2, #path do
    if not kept then return nil end
    local step = path[at]
    if type(step) ~= "table" or people.ids[step] then
      value = baseline.get(kept, baseline.present_key(kept, step))
    elseif step.item then
      value = find_item(kept, step, path)
    else
      value = step.meta and baseline.get(kept, META) or (kept.others or {})[step.other]
    end
    kept = kept_of(value)
  end
  return value, kept
end

---Tables that stand in for what a save names and no mod now has. They keep its data until that is back.
---@type table<string, Kept>
local stand_ins = {}

---@param path table
---@return Kept
local function stand_in(path)
  local text = '{"path":' .. codec.encode(path, "save", "path") .. "}"
  if not stand_ins[text] then
    stand_ins[text] = objects.keep({}, true)
    stand_ins[text].text, stand_ins[text].lost = text, path
  end
  return stand_ins[text]
end

---@param reference table
---@return Kept?
function references.kept(reference)
  if reference.made then return cells.by_id[reference.made] end
  return select(2, follow(reference.path)) or stand_in(reference.path)
end

---@param value any as Python hands over the JSON
function references.decode(value)
  if type(value) ~= "table" or people.ids[value] then return value end
  if value.number then return SPECIAL_NUMBERS[value.number] end
  if value.meta then return META end
  if value.weak then return setmetatable({}, { __mode = value.weak }) end
  if value.given then return require("memory.given").decode(value.path[1], value.given) end
  if value.made then
    local made = cells.by_id[value.made]
    return made and (objects.ids[made] and made or made.face)
  end
  local found = follow(value.path)
  local kind = type(found)
  return (kind == "table" or kind == "function" or kind == "thread") and found or stand_in(value.path).face
end

---@param cell table a table's reference, and a key
---@return Kept?
---@return any key
function references.cell(cell)
  local kept = references.kept(cell[1])
  return kept, kept and baseline.present_key(kept, references.decode(cell[2]))
end

---A path as a modder would write it.
---@param path table
---@return string
function references.describe(path)
  local words = {}
  for at = 2, #path do
    local step = path[at]
    local inner = type(step) ~= "table" and step or people.ids[step] or step.item or "?"
    if at == 2 and type(inner) == "string" then inner = inner:match("^[^~@]*") end
    words[#words + 1] = type(inner) == "string" and "." .. inner or "[" .. tostring(inner) .. "]"
  end
  return path[1] .. (words[1] and ": " .. table.concat(words):gsub("^%.", "") or "")
end

references.path_of = path_of

return references
