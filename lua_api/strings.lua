-- `string` and `utf8` for mods. No hook reaches into C, so a search goes there only if it is sure to end soon.
local meter = require("meter")

local find, gmatch, gsub, match, rep = string.find, string.gmatch, string.gsub, string.match, string.rep
local glance, tointeger, type = meter.glance, math.tointeger, type

local QUICK = 1e6 -- steps that a call may take unwatched; a few hundred calls pass between two counts of the meter
local SLOW = 1e8 -- steps that it may take in C at all
local MEMCMP = 16 -- bytes that a plain search compares in one step
local LONG = 10000 -- bytes from which a call that reads them all is watched
local MOST_CACHED, LONGEST_CACHED = 500, 1000

local strings = {}
for name, fn in next, string do strings[name] = fn end
strings.dump = nil

---@type table<string, number> by pattern, the longest subject on which it is known to be quick
local quick = {}
---@type table<string, Pattern>
local parsed = {}
local cached = 0

local function remember(text, longest, pattern)
  if #text > LONGEST_CACHED then return end
  if cached >= MOST_CACHED then quick, parsed, cached = {}, {}, 0 end
  quick[text], parsed[text], cached = longest, pattern, cached + 1
end

local function longest_within(steps, weight, degree) return (steps / weight) ^ (1 / degree) - 1 end

---@param size integer of the subject
---@param text string
---@param extra integer? steps at each match
---@return Pattern? pattern if C might take too long on it
local function slow_pattern(size, text, extra)
  local pattern = parsed[text]
  if not pattern then
    -- Many patterns are built for one use on a short subject. A rough bound saves parsing them.
    local _, repeats = gsub(text, "[*+?-]", "")
    local _, scans = gsub(text, "%%[b1-9]", "")
    local longest = longest_within(QUICK, #text + 1 + (extra or 0), repeats + scans + 1)
    if size <= longest then return remember(text, longest) end
    pattern = require("pattern").parse(text)
    remember(text, longest_within(QUICK, pattern.weight, pattern.degree), pattern)
  end
  if (pattern.weight + (extra or 0)) * (size + 1.0) ^ pattern.degree > SLOW then return pattern end
  glance()
end

local function as_string(value) return type(value) == "string" and value or math.type(value) and value .. "" end

---@return string|false|nil subject unless an argument is wrong, which is left for C to say
---@return string? text
---@return integer? start from 1
local function arguments(subject, text, start)
  subject, text, start = as_string(subject), as_string(text), start == nil and 1 or tointeger(start)
  if not (subject and text and start) then return nil end
  return subject, text, start > 0 and start or start < 0 and math.max(#subject + start + 1, 1) or 1
end

---@param name "find"|"match"|"gmatch"
local function search(name, ...)
  local subject, text, start = arguments(...)
  if name == "gmatch" and subject and text:byte() == 94 then text = "%" .. text end -- here it is no anchor
  local pattern = subject and start <= #subject + 1 and slow_pattern(#subject - start + 1, text)
  if pattern then return require("matcher")[name](subject, pattern, start) end
  if name == "find" then return find(...) elseif name == "match" then return match(...) end
  local step, calls = gmatch(...), 0
  return function()
    calls = calls + 1 -- which tells fingerprint.lua that there is state here
    glance()
    return step()
  end
end

local function find_plain(...)
  local subject, text, start = arguments(...)
  local steps = subject and (#subject - start - #text + 2.0) * (#text // MEMCMP + 1) or 0
  if steps > SLOW then return require("matcher").find_plain(subject, text, start, SLOW) end
  if steps > QUICK then glance() end
  return find(subject or (...), (select(2, ...)), (select(3, ...)), true)
end

function strings.find(subject, text, start, is_plain)
  if type(subject) == "string" then
    if #subject <= (is_plain and 1000 or quick[text] or -1) then return find(subject, text, start, is_plain) end
  end
  if is_plain or type(text) == "string" and find(text, "[)%]]") and not find(text, "[%^$*+?.([%%-]") then
    return find_plain(subject, text, start) -- to `find`, a closing bracket alone is plain text
  end
  return search("find", subject, text, start)
end

function strings.match(subject, text, start)
  if type(subject) == "string" and #subject <= (quick[text] or -1) then return match(subject, text, start) end
  return search("match", subject, text, start)
end

function strings.gmatch(subject, text, start)
  if type(subject) == "string" and #subject <= (quick[text] or -1) and text:byte() ~= 94 then
    return gmatch(subject, text, start)
  end
  return search("gmatch", subject, text, start)
end

local REPLACEMENTS = { string = true, number = true, table = true, ["function"] = true }

local function replace(subject, text, replacement, most)
  local whole, written = arguments(subject, text)
  local limit = most == nil and math.huge or tointeger(most)
  local is_sound = whole and limit and REPLACEMENTS[type(replacement)]
  local pattern = is_sound and slow_pattern(#whole, written, type(replacement) == "string" and #replacement or 0)
  if pattern then return require("matcher").gsub(whole, pattern, replacement, limit) end
  return gsub(subject, text, replacement, most)
end

function strings.gsub(subject, text, replacement, most)
  if type(subject) == "string" and #subject <= (quick[text] or -1) then
    if #subject < 10 or type(replacement) ~= "string" or #replacement < 50 then
      return gsub(subject, text, replacement, most)
    end
  end
  return replace(subject, text, replacement, most)
end

function strings.rep(text, count, separator)
  if text == "" and (separator == nil or separator == "") and tointeger(count) then return "" end
  local repeated = rep(text, count, separator)
  if #repeated > LONG then glance() end
  return repeated
end

---A function that may read all of a long string and allocate nothing, so that the meter's alarm would not ring.
---@param library table
---@param name string
---@return function
local function watched(library, name)
  -- Compiled, since Lua's error messages take the function's name from the call.
  return assert(load(([[local %s, glance, type, LONG = ...
    return function(...)
      local first, second = ...
      if type(first) == "string" and #first > LONG or type(second) == "string" and #second > LONG then glance() end
      return %s(...)
    end]]):format(name, name), "=tutelage"))(library[name], glance, type, LONG)
end

for _, name in ipairs { "pack", "packsize", "unpack" } do strings[name] = watched(string, name) end

local unicode = {}
for name, value in next, utf8 do unicode[name] = value end
for _, name in ipairs { "codepoint", "len", "offset" } do unicode[name] = watched(utf8, name) end

local text_of = tostring

-- C libraries spell NaN in their own ways, such as "-nan(ind)".
if tostring(0 / 0) ~= "-nan" then
  local is_positive = not find(tostring(0 / 0), "^-")
  local format = string.format
  function strings.format(...) return (gsub(format(...), "nan%(ind%)", "nan")) end
  function text_of(...)
    local text, value = tostring(...), ...
    if value == value or type(value) ~= "number" then return text end
    return (text:byte() == 45) ~= is_positive and "-nan" or "nan"
  end
end

return { string = strings, utf8 = unicode, tonumber = watched(_G, "tonumber"), tostring = text_of }
