-- Lets a probe decide what `math.random` gives. The answer comes through a call, so a scene's record holds it.
local internal = require("tables").internal

local LARGEST = 1 << 53 -- a larger number could not cross exactly

---@param random function
---@return function
return function(random)
  return function(low, high)
    local value = random(low, high)
    if low == nil then return internal:steer(value) + 0.0 end
    if high == nil then low, high = 1, low end
    low, high = math.tointeger(low), math.tointeger(high)
    if low > high or low < -LARGEST or high > LARGEST then return value end
    return math.tointeger(internal:steer(value, low, high))
  end
end
