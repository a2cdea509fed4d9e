-- Which variables a stored function has captured. Functions that share one in Lua share it here.
local bytecode = require("bytecode")
local cells = require("memory.cells")
local objects = require("memory.objects")

local getupvalue, upvalueid, upvaluejoin, exempt = debug.getupvalue, debug.upvalueid, debug.upvaluejoin, objects.exempt

---@class Closure: Kept its `face` is the function, and its `store` has the variables that it was the first to capture
---@field prototype Prototype?
---@field uses table<string, Variable> all that it has captured, by name
---@field names string[] the keys of `uses`, in order

local captures = {}

local GLOBAL = "global " -- before the name of one of a scene's globals
captures.GLOBAL = GLOBAL
local WEAK_KEYS = { __mode = "k" }

---@type table<string, Prototype> by dump
local prototypes = setmetatable({}, { __mode = "v" })
---@type table<userdata, Variable>
local by_upvalue = setmetatable({}, { __mode = "v" })
---@type table<table, table<string, Variable>>
local by_globals = setmetatable({}, WEAK_KEYS)

---@param variable Variable
local function value_of(variable)
  if variable.globals then return rawget(variable.globals, variable.name) end
  return (select(2, getupvalue(variable.fn, variable.place)))
end
captures.value_of = value_of

---The table in which a scene, or a module that runs afresh, has the globals that it has set.
---@return table?
function captures.own_globals(env)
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
function captures.place(variable, where)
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

---Give the closure this function, and find its variables. A replay gives it a new one in the place of the old.
---@param closure Closure
---@param fn function
---@return Variable[] captured those that no other stored function had
function captures.find(closure, fn)
  local dumped, before, captured = string.dump(fn), closure.uses, {}
  local prototype = prototypes[dumped] or bytecode.parse(dumped)
  prototypes[dumped], objects.closures[fn], objects.ids[fn] = prototype, closure, closure.id
  closure.face, closure.prototype, closure.uses, closure.names, closure.reported = fn, prototype, {}, {}, nil

  local function use(name, variable, where, assigns)
    if not variable or not (variable.kept.id or variable.kept.original) then
      variable = before[name] and before[name].kept.id and before[name] or { kept = closure, key = name }
      local is_new = not variable.fn and not variable.globals
      captures.place(variable, where)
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
  local globals = closure.uses._ENV and captures.own_globals(value_of(closure.uses._ENV))
  for _, name in ipairs(globals and cells.ordered_keys(prototype.globals) or {}) do
    local is_given = exempt[rawget(globals, name)] == "engine" or name == "_G" or name == "load"
    if prototype.globals[name] or not is_given then
      local variable = by_globals[globals] and by_globals[globals][name]
      use(GLOBAL .. name, variable, { globals = globals, name = name }, prototype.globals[name])
    end
  end
  return captured
end

return captures
