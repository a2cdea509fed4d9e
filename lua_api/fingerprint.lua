-- Describes all that a waiting scene holds. If it comes round to the same text, the record in between can be dropped.
local bytecode = require("bytecode")
local debug = require("debug")
local globals = require("globals")
local objects = require("memory.objects")
local ordered = require("ordered")

local getinfo, getlocal, getupvalue = debug.getinfo, debug.getlocal, debug.getupvalue
local format, gmatch = string.format, string.gmatch

local MOST_PARTS, DEEPEST = 20000, 100
local UNKNOWABLE = {}

local parts, met ---@type string[], table<any, integer>
local labelled, holdings ---@type table<Variable, any[]>, Holdings
local numbers, count = setmetatable({}, { __mode = "k" }), 0
local has_state = setmetatable({}, { __mode = "k" }) ---@type table<function, boolean>
local describe

local function put(part)
  if #parts > MOST_PARTS then error(UNKNOWABLE) end
  parts[#parts + 1] = part
end

local function put_identity(value)
  if not numbers[value] then numbers[value], count = count + 1, count + 1 end
  put("#" .. numbers[value])
end

---Lua tells a frame's line, but not the place within it.
local function has_one_such_call(source, line, callee)
  local text, calls = globals.line(source, line), 0
  if not text or #text > 1000 then return false end
  for name in gmatch(text, "([%w_]*)%s*[%(%{\"']") do
    if name == callee or not callee then calls = calls + 1 end
  end
  return calls <= 1
end

local function describe_stack(thread, depth)
  if coroutine.status(thread) == "dead" then return put("dead") end
  local callee
  for level = 0, DEEPEST do
    local frame = getinfo(thread, level, "Slnf")
    if not frame then return level > 0 or error(UNKNOWABLE) end -- one that has not started hides its function
    if frame.what ~= "C" then
      put("@" .. frame.currentline .. (callee or ""))
      if frame.source ~= "=tutelage" then
        if not has_one_such_call(frame.source, frame.currentline, callee) then error(UNKNOWABLE) end
        describe(frame.func, depth)
      end
      for step = 1, -1, -2 do -- locals, and then varargs
        for place = step, step * MOST_PARTS, step do
          local name, value = getlocal(thread, level, place)
          if not name then break end
          describe(value, depth)
        end
      end
    end
    callee = frame.name
  end
  error(UNKNOWABLE)
end

local function describe_function(fn, depth)
  local info = getinfo(fn, "Su")
  if info.what == "C" or info.source == "=tutelage" then
    -- An iterator, such as that of `gmatch`, has a state that cannot be seen.
    if has_state[fn] == nil then
      has_state[fn] = info.nups > 0 and (info.what == "C" or next(bytecode.read(fn).assigned) ~= nil)
    end
    if has_state[fn] then error(UNKNOWABLE) end
    for place = 1, info.nups do
      local _, value = getupvalue(fn, place)
      if type(value) == "thread" then describe(value, depth) end
    end
    return put_identity(fn)
  end
  put(info.source .. info.linedefined .. "-" .. info.lastlinedefined)
  local is_file = info.what == "main" and globals.texts[info.source]
  if info.linedefined == info.lastlinedefined and not is_file then put(string.dump(fn, true)) end
  for place = 1, info.nups do describe((select(2, getupvalue(fn, place))), depth) end
end

function describe(value, depth)
  local kind = type(value)
  if kind == "string" then return put(#value .. '"' .. value) end
  if kind == "number" then return put(format("%q", value)) end
  if not value or value == true then return put(tostring(value)) end
  if met[value] then return put("^" .. met[value]) end
  if labelled[value] then
    holdings.variables[value] = true
    put_identity(value)
    return describe(labelled[value][1], depth)
  end
  local is_own = objects.exempt[value] == "scene"
  local is_lasting = objects.exempt[value] or objects.places[value] or objects.kept_of(value) or kind == "userdata"
  is_lasting = is_lasting or objects.closures[value] and objects.closures[value].id
  if is_lasting and not is_own then
    holdings.values[#holdings.values + 1] = value
    return put_identity(value)
  end
  if depth > DEEPEST then error(UNKNOWABLE) end
  put(kind)
  met[value] = #parts
  if kind == "table" then
    local contents = value
    if is_own then -- most of a scene's globals are the game's tables
      contents = {}
      for key, item in next, value do
        if objects.exempt[item] ~= "engine" and key ~= "load" and key ~= "require" then contents[key] = item end
      end
    end
    for _, key in ipairs((ordered.keys(contents))) do
      describe(key, depth + 1)
      describe(rawget(value, key), depth + 1)
    end
    local meta = debug.getmetatable(value)
    describe(is_own and meta.modules or not is_own and meta, depth + 1)
  elseif kind == "function" then
    describe_function(value, depth + 1)
  else
    describe_stack(value, depth + 1)
  end
  put("}")
end

---@param ... any the scene's coroutine, and the handlers that it has registered
---@return string? text nil if some of it cannot be seen, or there is too much
return function(...)
  local closures, restore = next(objects.closures) and require("memory.closures"), nil
  parts, met, labelled, holdings = {}, {}, {}, { variables = {}, values = {} }
  if closures then labelled, restore = closures.label_variables() end
  local is_known, failure = pcall(describe, { ... }, 0)
  if closures then restore() end
  if closures and is_known then closures.note_anew(holdings) end
  local text = is_known and table.concat(parts, "\0") or nil
  parts, met, labelled, holdings = {}, {}, {}, { variables = {}, values = {} }
  if not is_known and failure ~= UNKNOWABLE then error(failure, 0) end
  return text
end
