-- The keys of a plain table in order, as a chain from each to the next, and what saves sorting them again.
--
-- Small tables with the same keys share a chain. A large one has its own, and once it is watched for new keys,
-- its least key is found without going through it. None of this can change a result.
local ordered = require("ordered")
local raw = require("raw")

local math_type, next, rawget, type = math.type, next, rawget, type

local chains = {}

-- Functions serve as markers, since comparing one never calls a mod's `__eq`.
local function START() end
local function END() end
local function CHAIN() end
chains.START, chains.END, chains.CHAIN = START, END, CHAIN

local MOST_SHARED_KEYS, LONGEST_SHARED_KEY, MOST_SHAPES = 24, 60, 3000
local SPARE = 64 -- keys that a small heap may gain before it is given up

---@alias Chain table<any, any> from `START` to `END`. It may also have keys that the table has lost

---A tree of keys, in the order that Lua's own `next` gives them. Where a table's keys end, `CHAIN` has its chain.
local shapes, shape_count = {}, 0
chains.shapes = shapes

---@class Index of one large table
---@field chain Chain?
---@field count integer of the chain's keys
---@field before fun(a: any, b: any): boolean
---@field heap any[]? while it is watched: the keys that have been set since, least first
---@field fresh any[] those that are yet to go into the heap
---@field first any the chain has no key before this one that the table still has
---@field has_grown boolean whether some key is not in the chain

---@type table<table, Index>
local indexes = setmetatable({}, { __mode = "k" })

local function chain_of(keys, count)
  local chain, last = {}, START
  for place = 1, count do
    chain[last] = keys[place]
    last = keys[place]
  end
  chain[last] = END
  return chain
end

---@return Chain? chain if the table is small, and its keys are numbers and short strings
local function shared_chain(t)
  local shape, count = shapes, 0
  for key in next, t do
    shape, count = shape and shape[key], count + 1
    if count > MOST_SHARED_KEYS then return nil end
    if not shape and not (math_type(key) or type(key) == "string" and #key <= LONGEST_SHARED_KEY) then return nil end
  end
  if shape and shape[CHAIN] then return shape[CHAIN] end
  if shape_count > MOST_SHAPES then
    for key in next, shapes do shapes[key] = nil end
    shape_count = 0
  end
  shape = shapes
  for key in next, t do
    if not shape[key] then shape[key], shape_count = {}, shape_count + 1 end
    shape = shape[key]
  end
  shape[CHAIN] = chain_of(ordered.keys(t))
  return shape[CHAIN]
end

---@return Index
local function index_of(t)
  indexes[t] = indexes[t] or { before = ordered.comparison(t, setmetatable({}, { __mode = "k" })), count = 0 }
  return indexes[t]
end

---@param index Index
local function still_fits(index, t)
  local chain, count = index.chain, 0
  if not chain then return false end
  for key in next, t do
    if chain[key] == nil then return false end
    count = count + 1
  end
  return 2 * count >= index.count
end

---@return Index? index if no key has been set unseen
local function watched(t)
  local index = indexes[t]
  return index and index.heap and raw.is_watched(t) and index or nil
end

---@param t table
---@param watches boolean? whether to watch it from now on, if it is large
---@return Chain
function chains.current(t, watches)
  local index = watched(t)
  if index and not index.has_grown then return index.chain end
  local chain = not index and shared_chain(t)
  if chain then return chain end
  index, watches = index_of(t), watches or index ~= nil
  index.heap = nil
  if not still_fits(index, t) then
    local keys, count = ordered.keys(t, index.before)
    index.chain, index.count = chain_of(keys, count), count
  end
  chain = index.chain
  if raw.is_weak(t) then
    index.chain = nil -- or it would hold the keys
  elseif watches and raw.watch(t) then
    index.first, index.has_grown, index.fresh = chain[START], false, {}
    index.heap = {}
  end
  return chain
end

function raw.on_new_key(t, key)
  local index = watched(t)
  if not index or #index.heap + #index.fresh > index.count + SPARE then return raw.unwatch(t) end
  index.fresh[#index.fresh + 1] = math_type(key) and math.tointeger(key) or key
  if index.chain[key] == nil then index.has_grown = true end
end

local function push(heap, key, before)
  local place = #heap + 1
  while place > 1 and before(key, heap[place // 2]) do
    heap[place] = heap[place // 2]
    place = place // 2
  end
  heap[place] = key
end

local function pop(heap, before)
  local size, place = #heap - 1, 1
  local key = table.remove(heap)
  while 2 * place <= size do
    local child = 2 * place
    if child < size and before(heap[child + 1], heap[child]) then child = child + 1 end
    if not before(heap[child], key) then break end
    heap[place] = heap[child]
    place = child
  end
  if size > 0 then heap[place] = key end
end

---@param t table
---@return any key `END` if it is empty, and nil if it is not watched
---@return Chain? chain if it has every key
function chains.least(t)
  local index = watched(t)
  if not index then return nil end
  local heap, fresh, before, chain, first = index.heap, index.fresh, index.before, index.chain, index.first
  index.heap = nil -- in case a stop leaves it half changed
  for place = 1, #fresh do
    if rawget(t, fresh[place]) ~= nil then push(heap, fresh[place], before) end
    fresh[place] = nil
  end
  while heap[1] ~= nil and rawget(t, heap[1]) == nil do pop(heap, before) end
  while first ~= END and rawget(t, first) == nil do first = chain[first] end
  index.first = first
  index.heap = heap
  if heap[1] ~= nil and (first == END or before(heap[1], first)) then first = heap[1] end
  return first, not index.has_grown and chain or nil
end

---@param t table
---@param chain Chain
---@param key any which need not be in the chain: a traversal may remove the key that it is at
---@return any following the next key that the table has, or `END`
function chains.after(t, chain, key)
  local following = chain[key]
  if following == nil then
    local before = index_of(t).before
    following = chain[START]
    while following ~= END and (rawget(t, following) == nil or not before(key, following)) do
      following = chain[following]
    end
  end
  while following ~= END and rawget(t, following) == nil do following = chain[following] end
  return following
end

return chains
