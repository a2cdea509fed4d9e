-- Many a file begins with `math.randomseed(os.time())`. It asks only for fresh luck, which every game has. So it is
-- passed over, where it would count as a use of the game, and make its module start again in each scene.
local globals = require("globals")

local seeding = {}

---Whether the mod's line that has called the caller is such a one, and the file is loading.
---@return boolean
function seeding.is_from_clock()
  if not require("modules").is_loading() then return false end
  local frame = debug.getinfo(3, "Sl")
  local line = frame and globals.line(frame.source, frame.currentline)
  return line ~= nil and line:find("randomseed%s*%(.*os%.") ~= nil
end

return seeding
