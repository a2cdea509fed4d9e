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

---@param held integer[] the numbers of what the records of scenes name
---@return string json
---@return string unsaved where each function or coroutine that was made in play is held, one a line
function saves.dump(held)
  local waiting, named, entries, unsaved = {}, {}, {}, {}
  for kept in next, cells.changed do waiting[#waiting + 1] = kept end
  table.sort(waiting, by_text)
  for _, place in ipairs(baseline.coroutines) do
    unsaved[#unsaved + 1] = references.describe(references.path_of(place))
  end

  local function write(value, holder, key)
    local text, kept = encode(value), kept_of(value)
    if kept and kept.id and not named[kept] then
      named[kept], waiting[#waiting + 1] = { holder, key }, kept
    elseif not text then
      local steps = { key }
      while named[holder] and named[holder][1] do
        table.insert(steps, 1, named[holder][2])
        holder = named[holder][1]
      end
      local path = holder.original and (holder.lost or references.path_of(holder)) or { "a scene" }
      for _, step in ipairs(steps) do path = table.move({ step }, 1, 1, #path + 1, { table.unpack(path) }) end
      unsaved[#unsaved + 1] = references.describe(path)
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
    if reordered and not kept.lost and length <= LONGEST_WHOLE_LIST then
      local items = {}
      for place, item in ipairs(kept.store) do items[place] = write(item, kept, place) or "false" end
      notes = notes .. ',"items":[' .. concat(items, ",") .. "]"
    end
    if kept.reported then notes = notes .. ',"reported":true' end
    if saved[1] or kept.id then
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
    if made and not objects.ids[made] then write(made.face) end
  end
  write_waiting()
  return ('{"made":%d,"tables":[%s]}'):format(objects.counter.store.made, concat(entries, ",")), concat(unsaved, "\n")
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
function saves.load(saved, enabled)
  local lost, guessed, pinned = {}, {}, require("memory.record").pinned
  function references.on_guess(path) guessed[#guessed + 1] = references.describe(path) end
  objects.counter.store.made = math.tointeger(saved.made) or error("no count")
  for _, entry in ipairs(saved.tables) do
    if entry.of.made then
      local kept = objects.keep({}, false)
      kept.id = math.tointeger(entry.of.made) or error("a wrong number")
      cells.by_id[kept.id], pinned[kept.id] = kept, kept
    end
  end
  local classes = {}
  for _, entry in ipairs(saved.tables) do
    local kept, changes, path = references.kept(entry.of), entry.cells, entry.of.path
    if entry.length and not kept.lost and entry.length ~= baseline.length(kept) then
      local is_guess
      changes, is_guess = fitted(entry, baseline.length(kept))
      if is_guess then references.on_guess(path) end
    end
    for _, cell in ipairs(changes) do
      local key, value = baseline.present_key(kept, decode(cell[1])), decode(cell[2])
      if kept.lost or kept.upvalues and not kept.upvalues[key] then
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
      end
    end
  end
  -- Last, as a metatable that was made in play must be filled before it is read.
  for _, class in ipairs(classes) do cells.put(class[1], META, class[2]) end
  function references.on_guess() end
  return concat(lost, "\n"), concat(guessed, "\n")
end

return saves
