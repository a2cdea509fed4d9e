-- Parses a string pattern into items, and bounds the steps that Lua's own matcher could take on it.
local byte, char, concat, find, gsub, sub = string.byte, string.char, table.concat, string.find, string.gsub, string.sub

local pattern = {}

---@class CharacterClass
---@field has table<integer, true> its bytes
---@field inside string a pattern for a run of them
---@field outside string a pattern for a run of all others

---@class PatternItem
---@field kind "single"|"open"|"position"|"close"|"end"|"balance"|"frontier"|"reference"|"malformed"
---@field class CharacterClass? the bytes that it can begin with
---@field repeats "*"|"+"|"-"|"?"|nil
---@field capture integer?
---@field closer integer? of a balance
---@field message string? Lua raises it only if a match gets this far
---@field follow CharacterClass? the bytes at which the rest of the pattern can match; nil for any

---@class Pattern
---@field items PatternItem[]
---@field captures integer
---@field unfinished table<integer, true> captures that are never closed
---@field is_anchored boolean
---@field has_references boolean
---@field first CharacterClass? the bytes at which a match can start; nil for any
---@field weight number on a subject of n bytes, a search takes at most `weight * n ^ degree` steps
---@field degree integer

local MOST_CAPTURES = 32
local REPEATS = { ["*"] = true, ["+"] = true, ["-"] = true, ["?"] = true }

local ALL_BYTES = {}
for code = 0, 255 do ALL_BYTES[code + 1] = char(code) end
ALL_BYTES = concat(ALL_BYTES)

local function escaped(code) return (gsub(char(code), "%p", "%%%0")) end

---A pattern for a run of the bytes whose entry in `has` is `wanted`. It is short, however long the mod's set was.
local function run_of(has, wanted)
  local parts, code = {}, 0
  while code < 256 do
    local first = code
    while code < 256 and has[code] == wanted do code = code + 1 end
    local last = code - 1
    while first <= last and #escaped(first) > 1 do parts[#parts + 1], first = escaped(first), first + 1 end
    while first <= last and #escaped(last) > 1 do parts[#parts + 1], last = escaped(last), last - 1 end
    if first <= last then parts[#parts + 1] = first == last and char(first) or char(first, 45, last) end
    code = code + 1
  end
  return parts[1] and "^[" .. concat(parts) .. "]*" or "^"
end

local Class = {
  __index = function(class, side) -- most classes are never scanned for
    class[side] = run_of(class.has, side == "inside" or nil)
    return class[side]
  end,
}

---@type table<string, CharacterClass>
local classes = setmetatable({}, { __mode = "v" })

---@param text string one that matches a single byte
---@return CharacterClass
local function class_of(text)
  local class = classes[text]
  if not class then
    local has = {}
    gsub(ALL_BYTES, "()" .. text, function(place) has[place - 1] = true end)
    class = setmetatable({ has = has }, Class)
    classes[text] = class
  end
  return class
end

local ANY, NONE = class_of("."), setmetatable({ has = {} }, Class)
pattern.ANY = ANY

local function union(a, b)
  if a == ANY or b == ANY then return ANY end
  if b == NONE or a == b then return a end
  local has = {}
  for code in next, a.has do has[code] = true end
  for code in next, b.has do has[code] = true end
  return setmetatable({ has = has }, Class)
end

local function overlap(a, b)
  for code in next, a.has do
    if b.has[code] then return true end
  end
  return false
end

---@return integer? place of the bracket that ends the set which begins at `at`
local function end_of_set(text, at)
  at = at + (sub(text, at + 1, at + 1) == "^" and 2 or 1)
  repeat
    at = at + (sub(text, at, at) == "%" and 2 or 1)
    if at > #text then return nil end
  until sub(text, at, at) == "]"
  return at
end

local function malformed(message) return { kind = "malformed", message = message }, math.huge end

local function read_single(text, at)
  local last, first = at, sub(text, at, at)
  if first == "%" then last = at + 1 elseif first == "[" then last = end_of_set(text, at) end
  if not last then return malformed("malformed pattern (missing ']')") end
  if last > #text then return malformed("malformed pattern (ends with '%')") end
  local class = class_of(last == at and first ~= "." and escaped(byte(first)) or sub(text, at, last))
  local repeats = sub(text, last + 1, last + 1)
  if REPEATS[repeats] then return { kind = "single", class = class, repeats = repeats }, last + 2 end
  return { kind = "single", class = class }, last + 1
end

---@param parsed Pattern so far
---@return PatternItem item
---@return number after
local function read_item(parsed, text, at)
  local first, two, open = sub(text, at, at), sub(text, at, at + 1), parsed.unfinished
  if first == "(" then
    if parsed.captures == MOST_CAPTURES then return malformed("too many captures") end
    parsed.captures = parsed.captures + 1
    if two == "()" then return { kind = "position", capture = parsed.captures }, at + 2 end
    open[parsed.captures] = true
    return { kind = "open", capture = parsed.captures }, at + 1
  elseif first == ")" then
    for capture = parsed.captures, 1, -1 do
      if open[capture] then
        open[capture] = nil
        return { kind = "close", capture = capture }, at + 1
      end
    end
    return malformed("invalid pattern capture")
  elseif two == "$" then
    return { kind = "end" }, at + 1
  elseif two == "%b" then
    if at + 3 > #text then return malformed("malformed pattern (missing arguments to '%b')") end
    local opener, closer = byte(text, at + 2, at + 3)
    local brackets = class_of("[" .. escaped(opener) .. escaped(closer) .. "]")
    return { kind = "balance", class = class_of(escaped(opener)), closer = closer, brackets = brackets }, at + 4
  elseif two == "%f" then
    if sub(text, at + 2, at + 2) ~= "[" then return malformed("missing '[' after '%f' in pattern") end
    local last = end_of_set(text, at + 2)
    if not last then return malformed("malformed pattern (missing ']')") end
    return { kind = "frontier", class = class_of(sub(text, at + 2, last)) }, last + 1
  elseif find(two, "%%%d") then
    local capture = byte(two, 2) - 48
    if capture == 0 or capture > parsed.captures or open[capture] then
      return malformed("invalid capture index %" .. capture)
    end
    parsed.has_references = true
    return { kind = "reference", capture = capture }, at + 2
  end
  return read_single(text, at)
end

---Go backwards through the items. A repeat multiplies the work of the rest only if the rest can fail, and can also
---begin with a byte that the repeat has taken. Otherwise each step back fails at once.
---@param parsed Pattern
local function bound(parsed)
  local degree, follow = 0, ANY -- of the rest of the pattern
  local always_matches, matches_at_end = true, true
  for place = #parsed.items, 1, -1 do
    local item = parsed.items[place]
    local kind, repeats = item.kind, item.repeats
    item.follow = follow ~= ANY and follow or nil
    if repeats then
      local retries = not always_matches and overlap(item.class, follow)
      if repeats == "?" then
        parsed.weight = parsed.weight * (retries and 2 or 1)
      elseif not always_matches then
        degree = retries and degree + 1 or math.max(degree, 1)
      end
      always_matches = always_matches or repeats ~= "?" and item.class == ANY and matches_at_end
      follow = union(item.class, repeats == "+" and NONE or follow)
      if repeats == "+" then always_matches, matches_at_end = false, false end
    elseif kind == "end" then
      follow, always_matches = NONE, false
    elseif kind ~= "open" and kind ~= "close" and kind ~= "position" then
      if kind == "balance" or kind == "reference" then degree = math.max(degree, 1) end
      follow, always_matches, matches_at_end = item.class or ANY, false, false
    end
  end
  parsed.first = follow ~= ANY and follow or nil
  parsed.degree = parsed.is_anchored and math.max(degree, 1) or degree + 1
end

---@param text string
---@return Pattern
function pattern.parse(text)
  local parsed = { items = {}, captures = 0, unfinished = {}, is_anchored = byte(text) == 94, weight = #text + 1.0 }
  local at = parsed.is_anchored and 2 or 1
  while at <= #text do parsed.items[#parsed.items + 1], at = read_item(parsed, text, at) end
  bound(parsed)
  return parsed
end

return pattern
