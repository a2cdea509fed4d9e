-- What a scene reads of Lua's memory, noted so that a replay can show it the same without touching the real thing.
--
-- A passage begins by expecting every cell to be as at loading. Only a read that finds something else is noted.
local adoption = require("memory.adoption")
local baseline = require("memory.baseline")
local cells = require("memory.cells")
local host = require("host")
local meter = require("meter")
local objects = require("memory.objects")
local references = require("memory.references")

local kept_of, same, NIL, META = objects.kept_of, cells.same, cells.NIL, cells.META
local variables = objects.variables

local record = {}

local READ_COST = 40 -- instructions, about

---What the notes of scenes name, by number, so that the collector leaves it.
record.pinned = {}

---@type table<Kept, table> the cells that this passage has seen or written
local views = {}
---@type table<table, table> by view, all that a replay expects of a table that it has gone through
local wholes = setmetatable({}, { __mode = "k" })

function record.begin_passage()
  if next(views) or next(objects.lengths) then views, objects.lengths = {}, {} end
end

local function expected(kept, key)
  local view = views[kept]
  local value = view and view[key]
  if not view or value == nil then return baseline.former(kept, key) end
  if value == NIL then return nil end
  return value
end

local function expect(kept, key, value)
  views[kept] = views[kept] or {}
  local whole = wholes[views[kept]]
  if whole and key ~= META then whole[key] = value end
  if value == nil then value = NIL end
  views[kept][key] = value
end

---@return table contents as this passage expects them
local function expected_contents(kept)
  local contents = baseline.contents(kept)
  for _, keys in ipairs { kept.former or {}, views[kept] or {} } do
    for key in next, keys do contents[key] = expected(kept, key) end
  end
  contents[META] = nil
  return contents
end

local function encode(value)
  local kept = kept_of(value)
  local id = kept and kept.id or objects.ids[value]
  if not id then return references.encode(value) or "null" end
  record.pinned[id] = kept or value
  return '{"made":' .. id .. "}"
end

local function cell(kept, key, value)
  if kept.id then record.pinned[kept.id] = kept end
  return "[" .. references.to_place(kept) .. "," .. encode(baseline.saved_key(kept, key)) .. "," .. encode(value) .. "]"
end

local function is_unchanged(kept) return not kept.id and not cells.changed[kept] end

---@type Watcher
local recorder = { write = expect, is_scene = true }
record.recorder = recorder

function recorder.note(kept, key, value) host.note("[" .. cell(kept, key, value) .. "]") end

function recorder.synced() host.note("[]") end

function recorder.read(kept, key)
  local value = kept.store[key]
  if key == META then value = kept.meta end
  meter.credit = meter.credit + READ_COST
  if is_unchanged(kept) or same(value, expected(kept, key)) then return value end
  expect(kept, key, value)
  recorder.note(kept, key, value)
  return value
end

local function note_contents(kept)
  local differing, noted = {}, {}
  for _, keys in ipairs { kept.store, kept.original or {}, kept.former or {}, views[kept] or {} } do
    for key in next, keys do differing[key] = key ~= META and not same(kept.store[key], expected(kept, key)) or nil end
  end
  for place, key in ipairs(cells.ordered_keys(differing)) do
    expect(kept, key, kept.store[key])
    noted[place] = cell(kept, key, kept.store[key])
  end
  if noted[1] then host.note("[" .. table.concat(noted, ",") .. "]") end
end

function recorder.contents(kept)
  -- Only other code makes the view stale, and the scene can be sure of it until that has run.
  if not is_unchanged(kept) and not (kept.whole_view == views[kept] and kept.whole_at == objects.visits) then
    meter.unmetered(note_contents, kept)
    views[kept] = views[kept] or {}
    kept.whole_view, kept.whole_at = views[kept], objects.visits
  end
  return kept.store
end

function recorder.adopted(value, holder, key)
  local kept = kept_of(value)
  for inner_key, inner in next, kept and kept.store or {} do expect(kept, inner_key, inner) end
  if kept and kept.meta then expect(kept, META, kept.meta) end
  if holder.id or holder.original then host.note_adoption(cell(holder, key, value)) end
end

function recorder.look()
  for _, variable in ipairs(variables) do recorder.read(variable.kept, variable.key) end
end

---@type table<Kept, table<any, integer[]>> the numbers that this passage gave to what it stored, in turn
local adoptions = {}
---The objects that the replay has made again, in the place of those that the game holds.
local substitutes = {}

---@type Watcher
local player = { read = expected, is_scene = true }
record.player = player

function player.contents(kept)
  if not views[kept] and is_unchanged(kept) then return kept.store end
  views[kept] = views[kept] or {}
  wholes[views[kept]] = wholes[views[kept]] or expected_contents(kept)
  return wholes[views[kept]]
end

---Let what the replay has made take the place of what the first playing made.
local function readopt(first, holder, first_key)
  local waiting = { { first, holder, first_key } }
  for _, item in ipairs(waiting) do
    local value, numbers = item[1], (adoptions[item[2]] or {})[item[3]]
    local id = numbers and objects.is_new(value) and table.remove(numbers, 1)
    local made = cells.by_id[id]
    if made and not objects.ids[made] and made.uses then
      if adoption.is_mods_function(value) then
        substitutes[made.face] = value
        require("memory.closures").store(made, value, function(...) waiting[#waiting + 1] = { ... } end)
      end
    elseif id and (type(value) ~= "table" or not objects.can_keep(value)) then
      if made and objects.ids[made] then substitutes[made] = value end
      objects.ids[value], cells.by_id[id], record.pinned[id] = id, value, value
    elseif made and not objects.ids[made] then
      local contents, meta = cells.empty(value)
      substitutes[made.face], made.face, views[made] = value, value, contents
      debug.setmetatable(value, made)
      cells.each_object(contents, meta, function(inner, key) waiting[#waiting + 1] = { inner, made, key } end)
      contents[META] = meta
    end
  end
end

local function is_object(value)
  return type(value) == "table" or type(value) == "function" or type(value) == "thread"
end

function player.write(kept, key, value)
  kept.__index, objects.visits = cells.index, objects.visits + 1
  expect(kept, key, value)
  if is_object(key) and key ~= META then meter.unmetered(readopt, key, kept, false) end
  if is_object(value) then meter.unmetered(readopt, value, kept, key) end
  return true
end

function player.look()
  for _, variable in ipairs(variables) do cells.assign(variable, expected(variable.kept, variable.key)) end
end

---@param noted table[] the passage's adoptions
function record.replay_passage(noted)
  objects.is_replaying, objects.lengths, views, adoptions = true, {}, {}, {}
  for _, each in ipairs(noted) do
    local holder, key = references.cell(each)
    if holder and key ~= nil then
      adoptions[holder] = adoptions[holder] or {}
      adoptions[holder][key] = adoptions[holder][key] or {}
      table.insert(adoptions[holder][key], each[3].made)
    end
  end
end

---Show the replay what the first playing found.
---@param noted table[] empty for `recorder.synced`
---@param is_running boolean whether the passage has begun
function record.show(noted, is_running)
  if is_running then objects.sync(noted[1] ~= nil) end
  for _, each in ipairs(noted) do
    local kept, key = references.cell(each)
    if kept and kept.uses then
      require("memory.closures").show(kept.upvalues[key], references.decode(each[3]))
    elseif kept and key ~= nil then
      kept.__index = cells.index
      expect(kept, key, references.decode(each[3]))
    end
  end
  if is_running then objects.look() else player.look() end
end

local function substitute(kept)
  local store = kept.store
  for _, key in ipairs(cells.ordered_keys(store)) do
    local value = store[key]
    if substitutes[key] then cells.put(kept, key, nil) end
    if substitutes[key] or substitutes[value] then
      cells.put(kept, substitutes[key] or key, substitutes[value] or value)
    end
  end
  if substitutes[kept.meta] then cells.put(kept, META, substitutes[kept.meta]) end
end

function record.end_replay()
  if next(substitutes) then
    for kept in next, cells.changed do substitute(kept) end
    for _, made in next, cells.by_id do
      if not objects.ids[made] then substitute(made) end
    end
    objects.substitute_in_log(substitutes)
  end
  objects.is_replaying, views, adoptions, substitutes = false, {}, {}, {}
  objects.show_present()
end

---@param ids integer[] those that the notes of any scene still name
function record.keep_pinned(ids)
  local wanted = {}
  for _, id in ipairs(ids) do wanted[id] = true end
  for id in next, record.pinned do record.pinned[id] = wanted[id] and record.pinned[id] end
end

return record
