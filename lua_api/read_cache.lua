-- The answers of `@cached` queries, so that asking again does not cross into Python. kernel/read_cache.py updates them.
-- An answer is kept once it has been asked for twice while nothing else ran: most are never asked for again.
local read_cache = { NONE = {}, MOST_MISSES = 50000, memory = require("memory.objects") }

local function NIL() end
read_cache.NIL = NIL

---By slot. Python writes to it.
local answers = {}
read_cache.answers = answers
local highest = 0
local resets = {} ---@type table<function, true>

function read_cache.clear()
  for reset in next, resets do reset() end
  for slot = 1, highest do answers[slot] = nil end
  resets, highest = {}, 0
end

local function file(slot, tree, key, ...)
  if key == nil then return end -- an argument left out in the middle
  if select("#", ...) == 0 then
    tree[key] = slot
    return
  end
  tree[key] = tree[key] or {}
  return file(slot, tree[key], ...)
end

---@param slot integer 0 in a replay, which clears the cache itself
---@param reset function empties the tree
---@param tree table
---@param ... any the arguments, which lead to the slot
function read_cache.keep(slot, reset, answer, tree, ...)
  if slot == 0 then slot = highest + 1 end
  highest = math.max(highest, slot)
  if answer == nil then answer = NIL end
  resets[reset], answers[slot] = true, answer
  file(slot, tree, ...)
end

return read_cache
