-- The answers of `@cached` queries, so that asking again does not cross into Python. kernel/read_cache.py updates them.
-- An answer is kept once it has been asked for twice while nothing else ran: most are never asked for again.
local read_cache = { NONE = {}, MOST_MISSES = 50000, memory = require("memory.objects") }

local function NIL() end
read_cache.NIL = NIL

local BRANCHES = { __index = function() return read_cache.NONE end }

---@return table root of a tree of answers. It gives an empty branch for any key, which saves a test at each read
function read_cache.branches() return setmetatable({}, BRANCHES) end

---By slot, the table that holds each answer, and its key there.
local holders, keys = {}, {}
local resets = {} ---@type table<function, true>

---@param slot integer
---@return table holder
---@return any key
function read_cache.place(slot) return holders[slot], keys[slot] end

---It takes no memory, as the key is there already.
function read_cache.update(slot, answer)
  if holders[slot] then holders[slot][keys[slot]] = answer end
end

function read_cache.clear()
  for reset in next, resets do reset() end
  resets, holders, keys = {}, {}, {}
end

local function file(slot, answer, tree, key, ...)
  if key == nil then return end -- an argument left out in the middle
  if select("#", ...) == 0 then
    keys[slot] = key
    holders[slot] = tree
    tree[key] = answer
    return
  end
  tree[key] = rawget(tree, key) or {}
  return file(slot, answer, tree[key], ...)
end

---@param slot integer 0 in a replay, which updates nothing
---@param reset function empties the tree
---@param ... any the tree, and the arguments that lead through it
function read_cache.keep(slot, reset, answer, ...)
  if answer == nil then answer = NIL end
  resets[reset] = true
  file(slot, answer, ...)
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
