-- Functions that are made in play and stored in Lua's memory, and the variables that they have captured.
--
-- No metamethod sees a variable being assigned, so each must be compared with its logged value. Only those are
-- compared that the running code can have got at: it "reaches" a function by reading it from a kept table.
local bytecode = require("bytecode")
local cells = require("memory.cells")
local objects = require("memory.objects")

local getupvalue, upvalueid, upvaluejoin = debug.getupvalue, debug.upvalueid, debug.upvaluejoin
local exempt, kept_of, of_function, same, NIL = objects.exempt, objects.kept_of, objects.closures, cells.same, cells.NIL

---@class Closure: Kept its `face` is the function, and its `store` has the variables that it was the first to capture
---@field prototype Prototype?
---@field uses table<string, Variable> all that it has captured, by name
---@field names string[] the keys of `uses`, in order

---@class Call the variables that a scene, or one call of a handler, may change
---@field assigned Variable[] those that some function assigns
---@field open Variable[] those that it has captured itself, which may still be its own locals
---@field seen table<Variable, any> for each of `assigned`, the value that it last found or left
---@field reached table<any, true>

local closures = {}

local GLOBAL = "global " -- before the name of one of a scene's globals
closures.GLOBAL = GLOBAL
local WEAK_KEYS = { __mode = "k" }

---@type table<string, Prototype> by dump
local prototypes = setmetatable({}, { __mode = "v" })
---@type table<userdata, Variable>
local by_upvalue = setmetatable({}, { __mode = "v" })
---@type table<table, table<string, Variable>>
local by_globals = setmetatable({}, WEAK_KEYS)
---@type table<integer, Call> by depth
local handlers = {}
local scene, scene_slot ---@type Call, integer
---@type { variable: Variable, value: any }[] what a replay is to find when it goes on
local shown = {}
local are_metamethods = false -- whether any has been stored as one

---@return Call
local function running()
  local depth, watcher = objects.running()
  local is_scene = watcher and watcher.is_scene
  local call = is_scene and scene_slot == objects.scene and scene or not is_scene and handlers[depth]
  if call then return call end
  call = { assigned = {}, open = {}, seen = {}, reached = setmetatable({}, WEAK_KEYS) }
  if is_scene then scene, scene_slot = call, objects.scene else handlers[depth] = call end
  return call
end

local function is_replay(call) return objects.is_replaying and call == scene end

---@param variable Variable
local function value_of(variable)
  if variable.globals then return rawget(variable.globals, variable.name) end
  return (select(2, getupvalue(variable.fn, variable.place)))
end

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

---Mod code starts, or goes on after other code has run.
function closures.look()
  local call = running()
  if is_replay(call) then
    for _, each in ipairs(shown) do see(call, each.variable, each.value) end
    shown = {}
  end
  for _, variable in ipairs(call.assigned) do
    if is_replay(call) then
      cells.assign(variable, last_seen(call, variable))
    elseif variable.kept.id then
      look_at(call, variable)
      closures.reach(logged(variable))
    end
  end
  for _, variable in ipairs(objects.variables) do closures.reach(logged(variable)) end
end

---Log what the running code has assigned.
function closures.sync()
  local call = running()
  for _, variable in ipairs(call.assigned) do
    local value = value_of(variable)
    if variable.kept.id and not same(value, last_seen(call, variable)) then
      see(call, variable, value)
      objects.set(variable.kept, variable.key, value)
    end
  end
end

---A handler has ended, or a scene has come to a choice or to its end.
function closures.end_call()
  local call = running()
  for _, variable in ipairs(call.open) do
    local value, kept, key = value_of(variable), variable.kept, variable.key
    local is_unlogged = not same(value, kept.store[key]) or cells.IS_OBJECT[type(value)] and objects.is_new(value)
    if kept.id and is_unlogged then objects.set(kept, key, value) end
  end
  closures.sync() -- those may have been functions, with variables of their own
  handlers[objects.running()] = nil
end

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

---@return any[] held what a replay must come to as well, if part of the scene's record is to be left out
function closures.of_scene()
  if not scene or scene_slot ~= objects.scene then return {} end
  local held = { #scene.open, #scene.assigned }
  for place, variable in ipairs(scene.assigned) do held[place + 2] = value_of(variable) end
  return held
end

---The table in which a scene, or a module that runs afresh, has the globals that it has set.
---@return table?
function closures.own_globals(env)
  if objects.places[env] then return nil end
  return exempt[env] == "scene" and env or exempt[env] == "module" and debug.getmetatable(env).own or nil
end

---@param variable Variable
local function add_user(variable, fn, place)
  variable.users = variable.users or setmetatable({}, WEAK_KEYS)
  variable.users[fn] = place
end

---Make the variable stand for this upvalue or global from now on, in every function that has captured it.
---@param variable Variable
---@param where { fn: function?, place: integer?, globals: table?, name: string? }
function closures.place(variable, where)
  if variable.fn then
    by_upvalue[upvalueid(variable.fn, variable.place)] = nil
    add_user(variable, variable.fn, variable.place)
  end
  if variable.globals then by_globals[variable.globals][variable.name] = nil end
  variable.fn, variable.place, variable.globals, variable.name = where.fn, where.place, where.globals, where.name
  variable.kept.upvalues[variable.key] = variable
  if where.fn then
    by_upvalue[upvalueid(where.fn, where.place)] = variable
    for fn, place in next, variable.users or {} do upvaluejoin(fn, place, where.fn, where.place) end
  else
    by_globals[where.globals] = by_globals[where.globals] or {}
    by_globals[where.globals][where.name] = variable
  end
end

---@return Closure
function closures.new()
  objects.poll_closures()
  return { store = {}, upvalues = {}, uses = {}, names = {} }
end

---Give the closure this function, and find its variables. A replay gives it a new one in the place of the old.
---@param closure Closure
---@param fn function
---@return Variable[] captured those that no other stored function had
function closures.capture(closure, fn)
  local dumped, before, captured = string.dump(fn), closure.uses, {}
  local prototype = prototypes[dumped] or bytecode.parse(dumped)
  prototypes[dumped], of_function[fn], objects.ids[fn] = prototype, closure, closure.id
  closure.face, closure.prototype, closure.uses, closure.names = fn, prototype, {}, {}

  local function use(name, variable, where, assigns)
    if not variable or not (variable.kept.id or variable.kept.original) then
      variable = before[name] and before[name].kept.id and before[name] or { kept = closure, key = name }
      local is_new = not variable.fn and not variable.globals
      closures.place(variable, where)
      local value = value_of(variable)
      if is_new or exempt[value] then variable.kept.store[variable.key] = value end
      captured[#captured + 1] = variable
    end
    if variable.kept.id then
      if where.fn and variable.fn ~= fn then add_user(variable, fn, where.place) end
      variable.is_assigned = variable.is_assigned or assigns
    end
    closure.uses[name], closure.names[#closure.names + 1] = variable, name
  end

  for place, name in ipairs(prototype.upvalues) do
    local id = upvalueid(fn, place)
    use(name, objects.upvalues[id] or by_upvalue[id], { fn = fn, place = place }, prototype.assigned[place])
  end
  local globals = closure.uses._ENV and closures.own_globals(value_of(closure.uses._ENV))
  for _, name in ipairs(globals and cells.ordered_keys(prototype.globals) or {}) do
    local is_given = exempt[rawget(globals, name)] == "engine" or name == "_G" or name == "load"
    if prototype.globals[name] or not is_given then
      local variable = by_globals[globals] and by_globals[globals][name]
      use(GLOBAL .. name, variable, { globals = globals, name = name }, prototype.globals[name])
    end
  end
  return captured
end

---The running code has stored the function.
---@param closure Closure
---@param fn function
---@param visit fun(value: any, kept: Kept, key: string) is given what each new variable holds
function closures.store(closure, fn, visit)
  local call = running()
  for _, variable in ipairs(closures.capture(closure, fn)) do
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
