-- Lua's pattern matching, written in Lua so that the meter can stop it. Only runs of one class are left to C.
local meter = require("meter")
local ANY = require("pattern").ANY

local byte, concat, find, sub, unpack = string.byte, table.concat, string.find, string.sub, table.unpack
local glance, raise = meter.glance, meter.raise

local matcher = {}

local LONG_RUN = 1000 -- bytes that C may go through before the clock is looked at
local LONGEST_SCAN = 1 << 22 -- bytes in one call of C
local MATCH_COST = 500 -- instructions, about, that C would not have been charged for

---@class Search
---@field subject string
---@field pattern Pattern
---@field starts integer[] of the captures
---@field ends (integer|false)[] just after each; false for a position

---@param run string `inside` or `outside` of a class
---@return integer after the place after the run that begins at `at`
local function scan(subject, at, run)
  if #subject - at < LONGEST_SCAN then
    local _, last = find(subject, run, at)
    if last - at > LONG_RUN then glance() end
    return last + 1
  end
  local width = 32
  while true do
    local _, taken = find(sub(subject, at, at + width - 1), run)
    at = at + taken
    if taken > LONG_RUN then glance() end
    if taken < width then return at end
    width = math.min(4 * width, LONGEST_SCAN)
  end
end

local function end_of_run(subject, at, class)
  if class == ANY then return #subject + 1 end
  return class.has[byte(subject, at)] and scan(subject, at, class.inside) or at
end

local function end_of_balance(subject, at, item)
  local depth = item.class.has[byte(subject, at)] and 1
  while depth and depth > 0 do
    at = scan(subject, at + 1, item.brackets.outside)
    depth = at <= #subject and depth + (byte(subject, at) == item.closer and -1 or 1)
  end
  return depth and at + 1
end

local match_from

---@param search Search
---@param item PatternItem
local function match_repeat(search, at, item, rest)
  local subject, class, follow = search.subject, item.class, item.follow
  local size = #subject
  if item.repeats == "-" then
    local last = class == ANY and size + 1 -- found only when needed, as the rest may match at once
    while true do
      local is_candidate = not follow or at > size or follow.has[byte(subject, at)]
      local after = is_candidate and match_from(search, at, rest)
      if after then return after end
      if at > size or not last and not class.has[byte(subject, at)] then return nil end
      at = last and follow and scan(subject, at + 1, follow.outside) or at + 1
    end
  end
  local first, last = item.repeats == "+" and at + 1 or at, at
  if item.repeats ~= "?" then
    last = end_of_run(subject, at, class)
  elseif class.has[byte(subject, at)] then
    last = at + 1
  end
  for place = last, first, -1 do
    local after = (not follow or place > size or follow.has[byte(subject, place)]) and match_from(search, place, rest)
    if after then return after end
  end
end

---@param search Search
---@param at integer in the subject
---@param first integer the item to begin with
---@return integer? after the place after the match
function match_from(search, at, first)
  local subject, items = search.subject, search.pattern.items
  for place = first, #items do
    local item = items[place]
    local kind = item.kind
    if kind == "single" then
      if item.repeats then return match_repeat(search, at, item, place + 1) end
      at = item.class.has[byte(subject, at)] and at + 1
    elseif kind == "open" or kind == "position" then
      search.starts[item.capture], search.ends[item.capture] = at, false
    elseif kind == "close" then
      search.ends[item.capture] = at
    elseif kind == "end" then
      at = at > #subject and at
    elseif kind == "balance" then
      at = end_of_balance(subject, at, item)
    elseif kind == "frontier" then
      local has = item.class.has
      at = not has[at > 1 and byte(subject, at - 1) or 0] and has[byte(subject, at) or 0] and at
    elseif kind == "reference" then
      local after = search.ends[item.capture]
      local text = after and sub(subject, search.starts[item.capture], after - 1)
      at = text and sub(subject, at, at + #text - 1) == text and at + #text
    else
      raise(item.message)
    end
    if not at then return nil end
  end
  return at
end

---If the pattern begins with a repeat and has failed, then it fails from anywhere in that run too.
---@param pattern Pattern
---@return CharacterClass?
local function leading_run(pattern)
  for _, item in ipairs(pattern.items) do
    if item.kind ~= "open" and item.kind ~= "position" then
      return item.repeats and item.repeats ~= "?" and not pattern.has_references and item.class or nil
    end
  end
end

---@param search Search
---@param at integer
---@param previous integer? where the last match ended: no other may end there
---@return integer? start
---@return integer? after
local function next_match(search, at, previous)
  local subject, pattern = search.subject, search.pattern
  local first = not pattern.is_anchored and pattern.first
  while at <= #subject + 1 do
    meter.credit = meter.credit + MATCH_COST
    if first and not first.has[byte(subject, at)] then at = scan(subject, at, first.outside) end
    local after = match_from(search, at, 1)
    if after and after ~= previous then return at, after end
    if pattern.is_anchored then return nil end
    local run = not after and leading_run(pattern)
    at = (run and end_of_run(subject, at, run) or at) + 1
  end
end

---@param search Search
---@return string|integer capture with no captures, the first is the whole match
local function capture(search, number, start, after)
  if search.pattern.captures == 0 then return sub(search.subject, start, after - 1) end
  if search.pattern.unfinished[number] then raise("unfinished capture") end
  start, after = search.starts[number], search.ends[number]
  return after and sub(search.subject, start, after - 1) or start
end

local function captures(search, start, after)
  if search.pattern.captures < 2 then return capture(search, 1, start, after) end
  local all = {}
  for number = 1, search.pattern.captures do all[number] = capture(search, number) end
  return unpack(all)
end

---@return Search
local function new_search(subject, pattern) return { subject = subject, pattern = pattern, starts = {}, ends = {} } end

---@param subject string
---@param pattern Pattern
---@param at integer from 1
function matcher.find(subject, pattern, at)
  local search = new_search(subject, pattern)
  local start, after = next_match(search, at)
  if not start then return nil end
  if pattern.captures == 0 then return start, after - 1 end
  return start, after - 1, captures(search, start, after)
end

---@param subject string
---@param pattern Pattern
---@param at integer from 1
function matcher.match(subject, pattern, at)
  local search = new_search(subject, pattern)
  local start, after = next_match(search, at)
  if not start then return nil end
  return captures(search, start, after)
end

---@param subject string
---@param pattern Pattern
---@param at integer from 1
---@return function
function matcher.gmatch(subject, pattern, at)
  local search, previous = new_search(subject, pattern), nil
  return function()
    local start, after = next_match(search, at, previous)
    if not start then return end
    at, previous = after, after
    return captures(search, start, after)
  end
end

---@param search Search
---@param template string in which `%1` stands for a capture
local function expand(search, template, start, after)
  local parts, at = {}, 1
  while true do
    local mark = find(template, "%", at, true)
    parts[#parts + 1] = sub(template, at, mark and mark - 1)
    if not mark then return concat(parts) end
    local code = byte(template, mark + 1) or 0
    if code == 37 then
      parts[#parts + 1] = "%"
    elseif code == 48 then
      parts[#parts + 1] = sub(search.subject, start, after - 1)
    elseif code < 48 or code > 57 then
      raise("invalid use of '%' in replacement string")
    elseif code - 48 > math.max(search.pattern.captures, 1) then
      raise("invalid capture index %" .. code - 48)
    else
      parts[#parts + 1] = capture(search, code - 48, start, after)
    end
    at = mark + 2
  end
end

local function replacement_for(search, replacement, start, after)
  local kind = type(replacement)
  local value
  if kind == "function" then
    value = replacement(captures(search, start, after))
  elseif kind == "table" then
    value = replacement[capture(search, 1, start, after)]
  else
    return expand(search, tostring(replacement), start, after)
  end
  kind = type(value)
  if value and kind ~= "string" and kind ~= "number" then raise("invalid replacement value (a " .. kind .. ")") end
  return value or sub(search.subject, start, after - 1)
end

---@param subject string
---@param pattern Pattern
---@param replacement string|number|table|function
---@param most number
---@return string replaced
---@return integer count
function matcher.gsub(subject, pattern, replacement, most)
  local search, parts, at, count = new_search(subject, pattern), {}, 1, 0
  while count < most do
    local start, after = next_match(search, at, count > 0 and at or nil)
    if not start then break end
    parts[2 * count + 1] = sub(subject, at, start - 1)
    parts[2 * count + 2] = replacement_for(search, replacement, start, after)
    at, count = after, count + 1
    if pattern.is_anchored then break end
  end
  parts[2 * count + 1] = sub(subject, at)
  return concat(parts), count
end

---A search for plain text, a piece of the subject at a time.
---@param subject string
---@param text string
---@param at integer from 1
---@param steps number the most that one piece may take
function matcher.find_plain(subject, text, at, steps)
  local width, widest = 1, math.max(steps // #text, 1) // 1 | 0
  while at + #text - 1 <= #subject do
    local start, last = find(sub(subject, at, at + width + #text - 2), text, 1, true)
    if start then return at + start - 1, at + last - 1 end
    at, width = at + width, math.min(8 * width, widest)
    glance()
  end
  return nil
end

return matcher
