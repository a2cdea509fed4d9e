-- What Lua holds once the mods have loaded. Each table and function there is named by its file, variable and keys.
local bytecode = require("bytecode")
local cells = require("memory.cells")
local objects = require("memory.objects")

local getinfo, getupvalue, upvalueid = debug.getinfo, debug.getupvalue, debug.upvalueid
local kept_of, places, NIL = objects.kept_of, objects.places, cells.NIL

local baseline = {}

local LONGEST_NAME = 200

---The roots of all names: a mod's globals by its id, and a file's locals by its label.
---@type table<string, Kept>
baseline.roots = {}
---Where the coroutines are that loading has left, whose progress can be neither undone nor saved.
---@type { parent: Kept, key: any }[]
baseline.coroutines = {}
local upvalues = objects.upvalues

local function note_coroutine(place) baseline.coroutines[#baseline.coroutines + 1] = place end

---@param name string
---@return Kept
local function root(name)
  baseline.roots[name] = baseline.roots[name]
    or { store = {}, face = {}, original = {}, upvalues = {}, variables = {}, key = name }
  return baseline.roots[name]
end

---@return string key the name, numbered if the file has several variables of that name
local function declare(kept, name, value)
  kept.declared = kept.declared or {}
  local count = (kept.declared[name] or 0) + 1
  local key = count == 1 and name or name .. "~" .. count
  kept.declared[name], kept.declared[key], kept.store[key] = count, count, value
  return key
end

---The keys that lead to a function, such as `return.spend`. Nil if that is no name that would outlast an update.
---@param place { parent: Kept?, key: any }
---@param kept Kept the root that the name is for
---@return string?
local function function_name(place, kept)
  local steps = {}
  while place.parent do
    local key = place.key == cells.META and "(metatable)" or place.key
    if type(key) ~= "string" and math.type(key) ~= "integer" then return nil end
    if type(key) == "string" and not utf8.len(key) then return nil end
    local user = place.parent.first_users and place.parent.first_users[key]
    table.insert(steps, 1, user and key:match("^[^~]*") .. "@" .. user or key)
    place = place.parent
  end
  if place ~= kept then table.insert(steps, 1, place.key:match("/(.*)") or "_G") end
  local name = table.concat(steps, ".")
  return #name <= LONGEST_NAME and name or nil
end

---A file may have several variables of one name, as each call of a closure's maker does. An update would shuffle
---their numbers, so a save tells them apart by a function that uses each.
local function note_user(variable, place)
  local kept, key = variable.kept, variable.key
  local user = place and function_name(place, kept)
  if not user or key:find("[~@].*:") then return end -- those signs, in a file's name, would be misread
  kept.first_users, kept.keys_by_user = kept.first_users or {}, kept.keys_by_user or {}
  kept.first_users[key], kept.keys_by_user[key:match("^[^~]*") .. "@" .. user] = kept.first_users[key] or user, key
end

---A key as a save writes it. A variable is `name@function`, or `name~2@function` if it has namesakes.
---@param kept Kept
function baseline.saved_key(kept, key)
  local user = kept.first_users and kept.first_users[key]
  if not user then return key end
  return key .. (kept.declared[key] > 1 and not key:find("~") and "~1" or "") .. "@" .. user
end

---The reverse, for the mods as they now are. What has no place any more stays as it is.
---@param kept Kept
function baseline.present_key(kept, saved)
  if not kept.declared or type(saved) ~= "string" then return saved end
  local name, number, user = saved:match("^([^~@]*)~?(%d*)(@.*)")
  local key = name and kept.keys_by_user and kept.keys_by_user[name .. user]
  return key or number == "" and kept.declared[name] == 1 and name or saved
end

---Watch those upvalues of a function that it assigns.
---@param fn function
---@param names Variable[] by upvalue
local function watch(fn, names)
  local variables = objects.variables
  for place in next, bytecode.read(fn).assigned do
    local kept, key = names[place].kept, names[place].key
    if not kept.upvalues[key] then
      local at = #variables + 1
      while at > 1 and variables[at - 1].kept.key .. variables[at - 1].key > kept.key .. key do at = at - 1 end
      table.insert(variables, at, names[place])
      kept.upvalues[key] = names[place]
      objects.begin_polling()
    end
  end
end

---Keep all that can be reached from these values.
---@param starts { root: string, key: string?, value: any }[] one with no key is a function, whose locals are wanted
---@param only string? the one root for all locals. A module that loads in play has it, so that order does not matter
function baseline.keep(starts, only)
  -- A name through a list's item is the last resort, as an update may move the item.
  local queues, heads = { {}, {} }, { 1, 1 }
  local function wait(value, parent, key, is_key)
    local queue = queues[(not parent or is_key or type(key) == "number") and 2 or 1]
    queue[#queue + 1] = { value, parent, key, is_key }
  end

  local function open_function(fn, parent)
    local info = getinfo(fn, "Su")
    if info.what == "C" or info.source == "=tutelage" or info.nups == 0 then
      for place = 1, info.nups do -- as of `coroutine.wrap`
        if type((select(2, getupvalue(fn, place)))) == "thread" then note_coroutine(places[fn]) end
      end
      return
    end
    local file, names = info.source:match("^@(.*)"), {}
    while parent and parent.parent do parent = parent.parent end
    local kept = root(only or file or parent and parent.key or "scratch")
    for place = 1, info.nups do
      local id, name, value = upvalueid(fn, place), getupvalue(fn, place)
      if not upvalues[id] then
        local key = declare(kept, kept.key == file and name or (file or "load") .. ":" .. name, value)
        upvalues[id] = { kept = kept, key = key, fn = fn, place = place } -- holding `fn` keeps the id in use
        kept.variables[key] = upvalues[id]
        wait(value, kept, key)
      end
      names[place] = upvalues[id]
      if upvalues[id].kept == kept then note_user(upvalues[id], places[fn]) end
    end
    watch(fn, names)
  end

  local opened = {}
  local function visit(value, parent, key, is_key)
    local kind = type(value)
    if kind ~= "table" and kind ~= "function" and kind ~= "thread" then return end
    if places[value] or kept_of(value) or objects.exempt[value] == "person" then return end
    if parent and (is_key or type(key) == "table" and objects.exempt[key] ~= "person") then
      parent.others = parent.others or {}
      table.insert(parent.others, value)
      key = { other = #parent.others }
    end
    if kind == "table" and objects.can_keep(value) then
      local kept = objects.keep(value, true)
      kept.parent, kept.key = parent, key
      cells.each_object(kept.store, kept.meta, function(inner, inner_key, inner_is_key)
        wait(inner, kept, inner_key, inner_is_key)
      end)
      return
    end
    places[value] = parent and { parent = parent, key = key }
    if kind == "thread" and coroutine.status(value) ~= "dead" then note_coroutine(places[value]) end
    if kind == "function" and not opened[value] then
      opened[value] = true
      open_function(value, parent)
    end
  end

  for _, start in ipairs(starts) do
    local kept = start.key and root(start.root)
    if kept then kept.store[start.key] = start.value end
    wait(start.value, kept, start.key)
  end
  while true do
    local which = queues[1][heads[1]] and 1 or 2
    local item = queues[which][heads[which]]
    if not item then return end
    queues[which][heads[which]], heads[which] = false, heads[which] + 1
    visit(item[1], item[2], item[3], item[4])
  end
end

---What the cell held at loading.
---@param kept Kept
function baseline.get(kept, key)
  local original = kept.original
  if not original then return nil end
  local first = original[key]
  if first == nil then return cells.get(kept, key) end
  if first == NIL then return nil end
  return first
end

---What the cell held before play changed it, even if an update has since given it another value to begin with.
---@param kept Kept
function baseline.former(kept, key)
  local former = kept.former and kept.former[key]
  if former then return former[1] end
  return baseline.get(kept, key)
end

---A copy of what the table held at loading.
---@param kept Kept
---@return table
function baseline.contents(kept)
  local contents = {}
  for _, keys in ipairs(kept.original and { kept.store, kept.original } or {}) do
    for key in next, keys do contents[key] = baseline.get(kept, key) end
  end
  contents[cells.META] = nil
  return contents
end

---Until the function that it gives is called, `on_change` hears of each read of a cell that play has changed.
---@param on_change fun()
---@return fun()
function baseline.watch_reads(on_change)
  local outer = objects.swap_watcher(nil)
  local function pass() end
  local watcher = setmetatable({}, { __index = outer or { write = pass, adopted = pass, look = pass } })
  function watcher.read(kept, key)
    local value
    if outer then value = outer.read(kept, key) else value = cells.get(kept, key) end
    if not kept.upvalues and not cells.same(value, baseline.get(kept, key)) then on_change() end
    return value
  end
  function watcher.contents(kept)
    local contents = outer and outer.contents(kept) or kept.store
    for _, keys in ipairs { contents, kept.original or {} } do
      for key in next, keys do watcher.read(kept, key) end
    end
    return contents
  end
  objects.swap_watcher(watcher)
  return function() objects.swap_watcher(outer) end
end

---How many items the list had at loading.
---@param kept Kept
---@return integer
function baseline.length(kept)
  if not kept.first_length then
    local count = 0
    while baseline.get(kept, count + 1) ~= nil do count = count + 1 end
    kept.first_length = count
  end
  return kept.first_length
end

return baseline
