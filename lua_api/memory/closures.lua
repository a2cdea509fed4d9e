-- Functions that are made in play and stored in Lua's memory, and the variables that they have captured.
--
-- No metamethod sees a variable being assigned, so each must be compared with its logged value. Only those are
-- compared that the running code can have got at: it "reaches" a function by reading it from a kept table.
local captures = require("memory.captures")
local cells = require("memory.cells")
local objects = require("memory.objects")

local kept_of, of_function, value_of = objects.kept_of, objects.closures, captures.value_of
local same, NIL = cells.same, cells.NIL

---@class Call the variables that a scene, or one call of a handler, may change
---@field assigned Variable[] those that some function assigns
---@field open Variable[] those that it has captured itself, which may still be its own locals
---@field seen table<Variable, any> for each of `assigned`, the value that it last found or left
---@field reached table<any, true>
---@field carried Holdings? what a scene is to begin its next passage with, noting each variable anew

---@class Holdings
---@field variables table<Variable, true>
---@field values any[] stored functions and kept tables

local closures = {}

---@type table<integer, Call> by depth
local handlers = {}
local scene, scene_slot ---@type Call, integer
---@type { variable: Variable, value: any }[] what a replay is to find when it goes on
local shown = {}
local are_metamethods = false -- whether any has been stored as one

---@return Call
local function new_call() return { assigned = {}, open = {}, seen = {}, reached = {} } end

---@return Call
local function running()
  local depth, watcher = objects.running()
  local is_scene = watcher and watcher.is_scene
  local call = is_scene and scene_slot == objects.scene and scene or not is_scene and handlers[depth]
  if call then return call end
  call = new_call()
  if is_scene then scene, scene_slot = call, objects.scene else handlers[depth] = call end
  return call
end

local function is_replay(call) return objects.is_replaying and call == scene end

---@param variable Variable
local function logged(variable) return variable.kept.store[variable.key] end

---@param call Call
---@param variable Variable
local function see(call, variable, value)
  if call.seen[variable] == nil then call.assigned[#call.assigned + 1] = variable end
  if value == nil then value = NIL end
  call.seen[variable] = value
end

local function last_seen(call, variable)
  local value = call.seen[variable]
  if value == NIL then return nil end
  return value
end

---Begin to compare the variable, and have a scene's record note what other code has left in it.
---@param call Call
---@param variable Variable
local function look_at(call, variable)
  local value, _, watcher = logged(variable), objects.running()
  if call.seen[variable] ~= nil and same(value, last_seen(call, variable)) then return end
  see(call, variable, value)
  if watcher and watcher.note then watcher.note(variable.kept, variable.key, value) end
end

---A cell of a kept table has been set.
---@param holder Kept
function closures.note_held(holder, key, value)
  if of_function[key] or of_function[value] then holder.has_closures = true end
  are_metamethods = are_metamethods or cells.METAMETHODS[key] and of_function[value] ~= nil
  holder.reached_by = nil
end

---The running code has got hold of this value, and so of all the functions behind it.
function closures.reach(first)
  if not (of_function[first] or are_metamethods and kept_of(first)) then return end
  local call = running()
  local waiting = not is_replay(call) and not call.reached[first] and { first } or {}
  for _, value in ipairs(waiting) do
    local closure, kept = of_function[value], kept_of(value)
    if closure and not call.reached[value] then
      call.reached[value] = true
      for _, name in ipairs(closure.names) do
        local variable = closure.uses[name]
        if variable.is_assigned and variable.kept.id then look_at(call, variable) end
        waiting[#waiting + 1] = variable.kept.id and logged(variable) or false
      end
    elseif kept and are_metamethods then -- Lua calls a metamethod without reading it through us
      for _, holder in ipairs { value, kept.meta } do
        local names = kept_of(holder) and kept_of(holder).has_closures and cells.ordered_keys(holder) or {}
        for _, name in ipairs(names) do
          if of_function[rawget(holder, name)] then waiting[#waiting + 1] = rawget(holder, name) end
        end
      end
    end
  end
end

---The same, of all that a table holds.
---@param kept Kept
function closures.reach_all(kept)
  if not kept.has_closures and not are_metamethods then return end
  local call = running()
  if is_replay(call) or kept.reached_by == call then return end
  kept.reached_by = call
  cells.each_object(kept.store, nil, closures.reach)
end

---Go on with only what the scene still holds, as if it had just got hold of that.
---@param old Call
local function carry_on(old)
  scene = new_call()
  for _, variable in ipairs(old.open) do
    if old.carried.variables[variable] then scene.open[#scene.open + 1] = variable end
  end
  for _, variable in ipairs(old.assigned) do
    if old.carried.variables[variable] and variable.kept.id then look_at(scene, variable) end
  end
  for _, value in ipairs(old.carried.values) do closures.reach(value) end
end

---Mod code starts, or goes on after other code has run.
---@param is_passage boolean? whether it is a scene, at the start of a passage
function closures.look(is_passage)
  local call = running()
  if is_passage and call.carried and not is_replay(call) then carry_on(call) end
  if is_passage then call.carried, call = nil, running() end
  if is_replay(call) then
    for _, each in ipairs(shown) do see(call, each.variable, each.value) end
    for _, variable in ipairs(call.assigned) do cells.assign(variable, last_seen(call, variable)) end
    shown = {}
    return
  end
  for _, variable in ipairs(call.assigned) do
    if variable.kept.id then
      look_at(call, variable)
      closures.reach(logged(variable))
    end
  end
  -- Code gets at these two without reading a kept table.
  for _, variable in ipairs(objects.variables) do closures.reach(logged(variable)) end
  for _, kept in ipairs(are_metamethods and cells.with_new_metamethods or {}) do closures.reach(kept.face) end
end

---@param call Call
---@param variable Variable
local function log(call, variable, known, is_extra)
  local value = value_of(variable)
  local is_new = cells.IS_OBJECT[type(value)] and objects.is_new(value)
  if not variable.kept.id or same(value, known) and not is_new then return end
  if call.seen[variable] ~= nil then see(call, variable, value) end
  if not is_extra then objects.set(variable.kept, variable.key, value) end
end

---Log what the running code has assigned.
---@param is_extra boolean? true in a replay, at a point where the first playing did not, and so stored nothing
function closures.sync(is_extra)
  local call = running()
  local opened, assigned = 0, 0
  while call.open[opened + 1] or call.assigned[assigned + 1] do -- storing a function adds to both
    local variable = call.open[opened + 1]
    if variable then
      opened = opened + 1
      if call.seen[variable] == nil then log(call, variable, logged(variable), is_extra) end
    else
      assigned = assigned + 1
      log(call, call.assigned[assigned], last_seen(call, call.assigned[assigned]), is_extra)
    end
  end
end

---A handler has ended.
function closures.end_call() handlers[objects.running()] = nil end

---Give a replay the value that the first playing found.
---@param variable Variable?
function closures.show(variable, value)
  shown[#shown + 1] = variable and { variable = variable, value = value }
end

---Put the variables as the game has them, after a replay has had its own values.
function closures.show_present()
  if not objects.is_replaying then shown = {} end
  for _, variable in ipairs(scene and scene.assigned or {}) do
    cells.assign(variable, logged(variable))
  end
end

---Have the scene's next passage note each variable anew, as the record before it may be left out.
---@param holdings Holdings? without them, it holds all that it has come to
function closures.note_anew(holdings)
  if not scene or scene_slot ~= objects.scene then return end
  scene.carried = holdings or { variables = {}, values = {} }
  for _, list in ipairs(holdings and {} or { scene.open, scene.assigned }) do
    for _, variable in ipairs(list) do scene.carried.variables[variable] = true end
  end
end

---Until the function that it gives is called, each variable of the scene's holds its own `Variable`. That shows
---which of them the scene still has.
---@return table<Variable, any[]> values each in a list of one
---@return fun() restore
function closures.label_variables()
  local values = {}
  for _, list in ipairs(scene and scene_slot == objects.scene and { scene.open, scene.assigned } or {}) do
    for _, variable in ipairs(list) do
      values[variable] = values[variable] or variable.key ~= "_ENV" and { value_of(variable) } or nil
      if values[variable] then cells.assign(variable, variable) end
    end
  end
  return values, function()
    for variable, value in next, values do cells.assign(variable, value[1]) end
  end
end

---@return Closure
function closures.new()
  objects.begin_polling(closures)
  return { store = {}, upvalues = {}, uses = {}, names = {} }
end

---The running code has stored the function.
---@param closure Closure
---@param fn function
---@param visit fun(value: any, kept: Kept, key: string) is given what each new variable holds
function closures.store(closure, fn, visit)
  local call = running()
  for _, variable in ipairs(captures.find(closure, fn)) do
    call.open[#call.open + 1] = variable
    if cells.IS_OBJECT[type(value_of(variable))] then visit(value_of(variable), variable.kept, variable.key) end
  end
  for _, name in ipairs(closure.names) do
    local variable = closure.uses[name]
    if variable.is_assigned and call.seen[variable] == nil then
      if is_replay(call) then see(call, variable, value_of(variable)) else see(call, variable, logged(variable)) end
    end
  end
end

return closures
