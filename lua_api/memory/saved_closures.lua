-- A stored function as a save holds it: the name of its code, and which variable each of its names stands for.
local baseline = require("memory.baseline")
local captures = require("memory.captures")
local cells = require("memory.cells")
local codec = require("codec")
local given = require("memory.given")
local objects = require("memory.objects")
local prototypes = require("memory.prototypes")
local references = require("memory.references")

local saved_closures = {}

---@type CodeName for one that is in no file, and is saved only for a variable that it shares
local NO_CODE = { label = "", digest = 0 }
local OWN_GLOBALS = { Scenes = true, Lib = true } -- other files have their mod's

---@param closure Closure
---@return CodeName|false
function saved_closures.name(closure)
  return closure.prototype and prototypes.name(closure.face, closure.prototype) or closure.lost_code or false
end

---@param closure Closure
---@param include fun(owner: Closure) is told of each other closure that has one of its variables
---@return string json
function saved_closures.write(closure, include)
  local code, uses = saved_closures.name(closure) or NO_CODE, {}
  for place, name in ipairs(closure.names) do
    local kept, key = closure.uses[name].kept, closure.uses[name].key
    local cell = "," .. references.to_place(kept) .. "," .. codec.scalar(baseline.saved_key(kept, key))
    uses[place] = "[" .. codec.scalar(name) .. (kept == closure and "" or cell) .. "]"
    if kept.id then include(kept) end
  end
  local heading = code.heading and ',"heading":' .. code.heading or ""
  local text = '{"path":[%s],"digest":%d%s,"uses":[%s]}'
  return text:format(codec.scalar(code.label), code.digest, heading, table.concat(uses, ","))
end

---A variable that was there when the mods loaded.
---@return Variable?
local function file_level(kept, key) return kept and kept.variables and kept.variables[key] end

---For a function that used no global until an update.
---@param closure Closure
---@return Variable
local function new_globals(closure, label)
  local mod, part = label:match("^([^/]*)/([^/]*)")
  closure.store._ENV = given.decode(part == "Lib" and label or mod, OWN_GLOBALS[part] and {} or { "_G" })
  return { kept = closure, key = "_ENV" }
end

---Note which variable each name stands for. Every table and closure of the save must have its number by now.
---@param closure Closure
---@param saved table
---@return boolean is_found false if an update has taken its code or a variable away. It then does nothing
function saved_closures.create(closure, saved)
  local code = { label = saved.path[1], digest = math.tointeger(saved.digest), heading = math.tointeger(saved.heading) }
  for place, use in ipairs(saved.uses) do
    local kept, key = closure, use[1]
    if use[2] then kept, key = references.cell { use[2], use[3] } end
    if kept.id then kept.upvalues[key] = kept.upvalues[key] or { kept = kept, key = key } end
    closure.names[place] = use[1]
    closure.uses[use[1]] = kept.id and kept.upvalues[key] or file_level(kept, key) or { kept = kept, key = key }
  end
  local listed, root, added = prototypes.find(code), baseline.roots[code.label], {}
  for place, name in ipairs(listed and listed.prototype.upvalues or {}) do
    local variable = closure.uses[name]
    if listed and not (variable and (variable.kept.id or variable.fn)) then
      added[name] = listed.is_file_level[place] and root and root.declared and root.declared[name] == 1
        and file_level(root, name) or name == "_ENV" and new_globals(closure, code.label)
      listed = added[name] and listed
    end
  end
  for name, variable in next, listed and added or {} do closure.uses[name] = variable end
  closure.face, closure.lost_code = listed and prototypes.closure(listed) or function() end, code
  closure.upvalue_names = listed and listed.prototype.upvalues or nil
  objects.closures[closure.face], objects.ids[closure.face] = closure, closure.id
  return closure.upvalue_names ~= nil
end

---Give the function its variables, once they have their values.
---@param closure Closure
function saved_closures.link(closure)
  local fn, env = closure.face, nil
  local function settle(variable, where)
    if variable.fn or variable.globals then return end
    captures.place(variable, where)
    cells.assign(variable, variable.kept.store[variable.key])
  end
  for place, name in ipairs(closure.upvalue_names or {}) do
    local variable = closure.uses[name]
    settle(variable, { fn = fn, place = place })
    debug.upvaluejoin(fn, place, variable.fn, variable.place)
    if name == "_ENV" then env = select(2, debug.getupvalue(fn, place)) end
  end
  local globals = captures.own_globals(env)
  for name, variable in next, globals and closure.uses or {} do
    local global = name:match("^" .. captures.GLOBAL .. "(.*)")
    if global then settle(variable, { globals = globals, name = global }) end
  end
  if closure.upvalue_names then captures.find(closure, fn) end
end

return saved_closures
