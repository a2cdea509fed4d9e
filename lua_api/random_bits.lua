-- A mod's stream of random numbers. Lua borrows the stream's state, and kernel/random_streams.py takes it back.
local host = require("host")
local internal = require("tables").internal

local random_bits = {}

local GAMMA = 0x9E3779B97F4A7C15

---@type table<string, fun(): integer> for each stream that is borrowed, a function that gives it back
local returners = {}

---@param mod string
---@return integer drawn how many numbers were drawn since it was borrowed
function random_bits.give_back(mod) return returners[mod] and returners[mod]() or 0 end

function random_bits.give_all_back()
  for _, give_back in next, returners do give_back() end
end

---@param mod string
---@return fun(): integer
function random_bits.of(mod)
  if host.probed then return function() return internal:random(mod) end end
  local state, left, allowed = 0, 0, 0
  local function give_back()
    local drawn = allowed - left
    left, allowed, returners[mod] = 0, 0, nil
    return drawn
  end
  return function()
    if left == 0 then
      state, left = internal:borrowStream(mod) -- a replay is told how many were drawn the first time
      left = left > 0 and left or math.maxinteger
      allowed, returners[mod] = left, give_back
    end
    local bits = state + GAMMA
    state, left = bits, left - 1
    bits = (bits ~ bits >> 30) * 0xBF58476D1CE4E5B9
    bits = (bits ~ bits >> 27) * 0x94D049BB133111EB
    return bits ~ bits >> 31 ~ 1 << 63
  end
end

return random_bits
