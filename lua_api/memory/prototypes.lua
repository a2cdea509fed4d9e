-- Names the code of a function that was made in play, and finds it again in its file, which may have been edited.
-- A save holds only the name, never the code.
local bytecode = require("bytecode")
local globals = require("globals")
local host = require("host")

local prototypes = {}

---@class CodeName
---@field label string the file's
---@field digest integer of the code, and of the names of its upvalues
---@field heading integer? of the words that begin it and each function around it, if no other has the same

---@class Listed: CodeName
---@field prototype Prototype
---@field is_file_level boolean[] for each upvalue, whether it is a variable of the file's top level

---@type table<string, { dumped: string, main: Prototype, [integer]: Listed }|false> by label
local files = {}

local function hash(text)
  local sum = 0
  for at = 1, #text do sum = (sum * 257 + text:byte(at)) % 35184372088777 end
  return sum
end

---@param prototype Prototype
local function digest_of(prototype) return hash(table.concat(prototype.upvalues, " ") .. prototype.code) end

---As far as its parameters, such as `functionself.feed(`.
local function heading_of(label, prototype)
  local line = (globals.line("@" .. label, prototype.line) or ""):sub(1, 300):gsub("%s", "")
  return line:match("^.-function[^(]*%(") or line
end

local function list(label)
  local text = host.source_of(label)
  local env = globals.texts["@" .. label] and {} or globals.of_mod(label:match("^[^/]*"))
  local chunk = text and globals.compile(label, text, env)
  if not chunk then return false end
  local dumped, counts = string.dump(chunk), {}
  local file = { dumped = dumped, main = bytecode.parse(dumped) }
  local function add_inner(parent, heading, levels)
    for _, prototype in ipairs(parent.inner) do
      local listed = { label = label, prototype = prototype, digest = digest_of(prototype), is_file_level = {} }
      for place in ipairs(prototype.upvalues) do
        listed.is_file_level[place] = not levels or levels[prototype.outer[place]]
      end
      listed.heading = hash(heading .. heading_of(label, prototype))
      file[#file + 1], counts[listed.heading] = listed, (counts[listed.heading] or 0) + 1
      add_inner(prototype, listed.heading, listed.is_file_level)
    end
  end
  add_inner(file.main, "", nil)
  for _, listed in ipairs(file) do listed.heading = counts[listed.heading] == 1 and listed.heading or nil end
  return file
end

local function file_of(label)
  if files[label] == nil then files[label] = list(label) end
  return files[label]
end

---@type table<Prototype, Listed|false>
local names = setmetatable({}, { __mode = "k" })

---@param fn function
---@param prototype Prototype its own
---@return CodeName|false name false if it is in no mod's file
function prototypes.name(fn, prototype)
  if names[prototype] == nil then
    local label, digest = debug.getinfo(fn, "S").source:match("^@(.*)"), digest_of(prototype)
    names[prototype] = false
    for _, listed in ipairs(label and file_of(label) or {}) do
      if listed.digest == digest and listed.prototype.line == prototype.line then names[prototype] = listed end
    end
  end
  return names[prototype]
end

---The function with the same code, or else the one that begins with the same words.
---@param name CodeName
---@return Listed?
function prototypes.find(name)
  local best, best_fit = nil, 0
  for _, listed in ipairs(file_of(name.label) or {}) do
    local fit = (listed.digest == name.digest and 2 or 0) + (name.heading and listed.heading == name.heading and 1 or 0)
    if fit > best_fit then best, best_fit = listed, fit end
  end
  return best
end

---@param listed Listed
---@return function
function prototypes.closure(listed)
  local file = files[listed.label]
  return bytecode.closure(file.dumped, file.main, listed.prototype)
end

return prototypes
