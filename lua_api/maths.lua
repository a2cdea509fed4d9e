-- `math` for mods. Each mod draws from a stream of its own, whoever has called its code.
local meter = require("meter")
local seeding = require("seeding")
local internal = require("tables").internal

local integer, tointeger = meter.integer, math.tointeger

---@param mod string
---@return table
return function(mod)
  local maths = {}
  for name in ([[abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min mininteger modf
    pi rad sin sqrt tan tointeger type ult]]):gmatch("%S+") do
    maths[name] = math[name]
  end

  local draw = require("random_bits").of(mod)

  function maths.random(first, last, extra)
    local low, high
    if last ~= nil then
      if extra ~= nil then meter.raise("wrong number of arguments") end
      low, high = tointeger(first) or integer(first, 1, "random"), tointeger(last) or integer(last, 2, "random")
    elseif first == nil then
      return (draw() >> 11) * 0x1p-53
    else
      low, high = 1, tointeger(first) or integer(first, 1, "random")
      if high == 0 then return draw() end
    end
    if low > high then meter.bad_argument(last and 2 or 1, "random", "interval is empty") end
    local span, bits = high - low + 1, draw()
    if span > 0 then return low + (bits >> 1) % span end
    while span ~= 0 and not math.ult(bits, span) do bits = draw() end
    return low + bits
  end

  ---With no seed, the stream goes on as it was: a game must play the same from the same seed.
  function maths.randomseed(seed, more)
    if seed == nil or seeding.is_from_clock() then return 0, 0 end
    local number = tonumber(seed) or meter.wrong_type(1, "randomseed", "number", seed)
    more = more == nil and 0 or integer(more, 2, "randomseed")
    internal:reseed(mod, tostring(tointeger(number) or number) .. (more ~= 0 and " " .. more or ""))
    return tointeger(number) or tointeger(number // 1) or 0, more
  end

  if require("host").probed then maths.random = require("steering")(maths.random) end
  return maths
end
