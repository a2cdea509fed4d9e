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

---While a batch of handlers runs, nothing in Python changes: by id and function, the answer for each person.
---@type table<any, table>?
read_cache.batch = nil
read_cache.asked = 0

---Asking of everyone at once pays when it takes the place of many calls.
---@param query function
---@param ask fun(id: string): table?
---@return table answers by person's id
function read_cache.everyone(query, ask, id)
  if type(id) ~= "string" then return read_cache.NONE end
  local batch = read_cache.batch
  batch[id] = batch[id] or { asked = 0 }
  batch[id].asked = batch[id].asked + 1
  -- It is asked for so large a share of the calls so far that it is likely to go on.
  if batch[id].asked >= 8 and batch[id].asked * 8 > read_cache.asked then
    batch[id][query] = ask(id) or read_cache.NONE
  end
  read_cache.asked = read_cache.asked + 1
  return batch[id][query] or read_cache.NONE
end

return read_cache
