-- Writes what play has changed in Lua's memory, and reads it back onto the mods as they now are.
local baseline = require("memory.baseline")
local cells = require("memory.cells")
local objects = require("memory.objects")
local ordered = require("ordered")
local references = require("memory.references")

local concat, encode, decode = table.concat, references.encode, references.decode
local kept_of, META = objects.kept_of, cells.META

local saves = {}

local LONGEST_WHOLE_LIST = 1000

local gone = {} ---@type Closure[]

local function by_text(a, b) return references.to_place(a) < references.to_place(b) end

---@param kept Kept
---@return table keys a set of those whose values belong in the save
local function saved_keys(kept)
  local keys = {}
  for key in next, kept.original or kept.store do
    if not kept.original or kept.carried and kept.carried[key] then
      keys[key] = true
    elseif not cells.same(cells.get(kept, key), baseline.get(kept, key)) then
      keys[key] = true
    end
  end
  for key in next, kept.carried or {} do keys[key] = true end
  if not kept.original and kept.meta then keys[META] = true end
  return keys
end

---What the changed cells held before play changed them. The record of a scene takes that for granted.
---@param kept Kept
---@param changed table a set of keys
---@return string json a field of the table's entry
local function former_values(kept, changed)
  local keys, saved = {}, {}
  for _, each in ipairs { changed, kept.former or {} } do
    for key in next, each do keys[key] = true end
  end
  for _, key in ipairs((ordered.keys(keys))) do
    local value = baseline.former(kept, key)
    local key_text, text = encode(baseline.saved_key(kept, key)), (value ~= nil or not changed[key]) and encode(value)
    if key_text and text then saved[#saved + 1] = "[" .. key_text .. "," .. text .. "]" end
  end
  return ',"was":[' .. concat(saved, ",") .. "]"
end

---Note where an update has changed what a cell began with.
---@param kept Kept
---@param entry table
---@param is_whole_list boolean? whether the player's list stands in the place of the update's
local function load_former_values(kept, entry, is_whole_list)
  local former = {}
  local function note(key, value)
    key, value = baseline.present_key(kept, decode(key)), decode(value)
    if key ~= nil then former[key] = not cells.same(value, baseline.get(kept, key)) and { value } or nil end
  end
  for place = 1, is_whole_list and math.max(baseline.length(kept), entry.length) or 0 do
    note(place, place <= entry.length and entry.items[place] or nil)
  end
  for _, cell in ipairs(entry.cells) do note(saves.moved(kept, cell[1]), nil) end
  for _, cell in ipairs(entry.was) do note(saves.moved(kept, cell[1]), cell[2]) end
  kept.former = next(former) and former or nil
end

---Where an item that play appended to a list stands, now that an update has made the list longer or shorter.
---@param kept Kept
function saves.moved(kept, key)
  local is_appended = kept.length_before and math.type(key) == "integer" and key > kept.length_before
  return is_appended and key - kept.length_before + baseline.length(kept) or key
end

---@param held integer[] the numbers of what the records of scenes name
---@return string json
---@return string unsaved where each thing that cannot be saved is held, one a line
---@return string stored the same for the functions that were made in play, once for each piece of code
function saves.dump(held)
  local waiting, named, entries, unsaved, stored = {}, {}, {}, {}, {}
  for kept in next, cells.changed do waiting[#waiting + 1] = kept end
  table.sort(waiting, by_text)
  for _, place in ipairs(baseline.coroutines) do
    unsaved[#unsaved + 1] = references.describe(references.path_of(place))
  end

  local function where(holder, key)
    local steps = { key }
    while named[holder] and named[holder][1] do
      table.insert(steps, 1, named[holder][2])
      holder = named[holder][1]
    end
    local path = holder.original and (holder.lost or references.path_of(holder)) or { "a scene" }
    return references.describe(table.move(steps, 1, #steps, #path + 1, { table.unpack(path) }))
  end

  local function include(kept, holder, key)
    if not named[kept] then named[kept], waiting[#waiting + 1] = { holder, key }, kept end
  end

  local function write(value, holder, key)
    local text, kept = encode(value), kept_of(value) or objects.closures[value]
    if not text then
      unsaved[#unsaved + 1] = where(holder, key)
    elseif kept and kept.id then
      if kept.prototype and not named[kept.prototype] and not holder.uses then
        named[kept.prototype], stored[#stored + 1] = {}, where(holder, key)
      end
      include(kept, holder, key)
    end
    return text
  end

  local function write_entry(kept)
    local keys, saved, notes = saved_keys(kept), {}, ""
    local length, reordered = kept.original and (kept.saved_length or baseline.length(kept)), false
    for _, key in ipairs((ordered.keys(keys))) do
      local name = key == META and "(metatable)" or key
      local key_text = write(baseline.saved_key(kept, key), kept, name)
      local value = write(cells.get(kept, key), kept, name)
      if key_text and value then saved[#saved + 1] = "[" .. key_text .. "," .. value .. "]" end
      if length and math.type(key) == "integer" then
        notes, reordered = ',"length":' .. length, reordered or key >= 1 and key <= length
      end
    end
    if kept.original then notes = notes .. former_values(kept, keys) end
    if reordered and not kept.lost and length <= LONGEST_WHOLE_LIST then
      local items = {}
      for place, item in ipairs(kept.store) do items[place] = write(item, kept, place) or "false" end
      notes = notes .. ',"items":[' .. concat(items, ",") .. "]"
    end
    if kept.uses then notes = notes .. ',"function":' .. require("memory.saved_closures").write(kept, include) end
    if kept.reported then notes = notes .. ',"reported":true' end
    if saved[1] or kept.id or kept.former and next(kept.former) then
      entries[#entries + 1] = ('{"of":%s,"cells":[%s]%s}'):format(references.to_place(kept), concat(saved, ","), notes)
    end
  end

  local done = 0
  local function write_waiting()
    while waiting[done + 1] do
      done = done + 1
      write_entry(waiting[done])
    end
  end
  write_waiting()
  for _, id in ipairs(held) do
    local made = cells.by_id[id]
    if made and not objects.ids[made] and encode(made.face) then include(made) end
  end
  write_waiting()
  local text = ('{"made":%d,"tables":[%s]}'):format(objects.counter.store.made, concat(entries, ","))
  return text, concat(unsaved, "\n"), concat(stored, "\n")
end

---Fit the saved changes of a list to one that an update has made longer or shorter.
---@return table changes
---@return boolean? is_guess
local function fitted(entry, length)
  local others, appended = {}, {}
  for _, cell in ipairs(entry.cells) do
    table.insert(math.type(cell[1]) == "integer" and appended or others, cell)
  end
  local only_appends = true
  for place, cell in ipairs(appended) do only_appends = only_appends and cell[1] == entry.length + place end
  if only_appends then
    for place, cell in ipairs(appended) do others[#others + 1] = { length + place, cell[2] } end
    return others
  end
  if not entry.items then return entry.cells, entry.length > 0 end
  for place = 1, math.max(length, #entry.items) do others[#others + 1] = { place, entry.items[place] } end
  return others, true
end

---@param saved table
---@param enabled table<string, any> the ids of the mods that are on
---@return string lost what has no place any more, one a line
---@return string guessed the lists that an update has changed under the player's changes
---@return boolean has_moved whether `saves.moved` changes any key
function saves.load(saved, enabled)
  local lost, guessed, pinned = {}, {}, require("memory.record").pinned
  function references.on_guess(path) guessed[#guessed + 1] = references.describe(path) end
  objects.counter.store.made = math.tointeger(saved.made) or error("no count")
  for _, entry in ipairs(saved.tables) do
    if entry.of.made then
      local kept = entry["function"] and require("memory.closures").new() or objects.keep({}, false)
      kept.id = math.tointeger(entry.of.made) or error("a wrong number")
      cells.by_id[kept.id], pinned[kept.id] = kept, kept
    end
  end
  local classes, closures, has_moved = {}, {}, false
  for _, entry in ipairs(saved.tables) do
    local closure, label = cells.by_id[entry.of.made], entry["function"] and entry["function"].path[1]
    if label then
      closures[#closures + 1] = closure
      if not require("memory.saved_closures").create(closure, entry["function"]) then
        closure.reported = entry.reported or enabled[label:match("^[^/]*")] ~= nil
        if closure.reported and not entry.reported then gone[#gone + 1] = closure end
      end
    end
  end
  for _, entry in ipairs(saved.tables) do
    local kept, changes, path = references.kept(entry.of), entry.cells, entry.of.path
    local is_guess
    if entry.length and not kept.lost and entry.length ~= baseline.length(kept) then
      changes, is_guess = fitted(entry, baseline.length(kept))
      if is_guess then references.on_guess(path) end
      if is_guess == nil then kept.length_before, has_moved = entry.length, true end
    end
    if entry.was then
      load_former_values(kept, entry, is_guess and entry.items ~= nil)
      cells.changed[kept], kept.__index = true, cells.index
    end
    for _, cell in ipairs(changes) do
      local key, value = baseline.present_key(kept, decode(cell[1])), decode(cell[2])
      if kept.lost or kept.original and kept.upvalues and not kept.upvalues[key] then
        kept.carried = kept.carried or {}
        kept.carried[key], kept.saved_length, cells.changed[kept] = true, entry.length, true
        kept.reported = entry.reported or enabled[path[1]:match("^[^/]*")] ~= nil
        if kept.reported and not entry.reported then
          lost[#lost + 1] = references.describe(table.move({ key }, 1, 1, #path + 1, { table.unpack(path) }))
        end
      end
      if key == META then
        classes[#classes + 1] = { kept, value }
      else
        cells.put(kept, key, value)
        if closures[1] then require("memory.closures").note_held(kept, key, value) end
      end
    end
  end
  -- Last, as a metatable that was made in play must be filled before it is read.
  for _, class in ipairs(classes) do cells.put(class[1], META, class[2]) end
  for _, closure in ipairs(closures) do require("memory.saved_closures").link(closure) end
  function references.on_guess() end
  return concat(lost, "\n"), concat(guessed, "\n"), has_moved
end

---Ask once the waiting scene has been rebuilt, which makes its own functions again.
---@return string labels of the files from which an update has taken the code of a stored function, one a line
function saves.take_gone()
  local labels = {}
  for _, closure in ipairs(gone) do labels[#labels + 1] = closure.reported and closure.lost_code.label or nil end
  gone = {}
  return concat(labels, "\n")
end

return saves
