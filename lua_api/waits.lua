-- How a scene gives way to the player.
local meter = require("meter")
local CHOICE = require("threads").CHOICE
local say = require("host").sentences

local yield = coroutine.yield

---@class Waits
---@field allowed boolean whether the running code is a scene's own, and not a handler's, rule's or file's
local waits = { allowed = false }

function waits.refuse() meter.raise(say.only_scenes_choose) end

---Wait for the player's answer: to these options of plain text or, with none, to Python's `sim.scenes.offered`.
---@param ... string
---@return integer|string answer the option's place, or the text typed at a prompt
function waits.answer(...) return yield(CHOICE, ...) end

---End the scene here, keeping what it has done. No `pcall` can catch this.
function waits.finish() yield(CHOICE, false) end

return waits
