-- A visit ends where it began, so that the club never takes the player out of another mod's rooms for good.
-- In ul_Town the player can walk away, so there they stay.
local visit = {}

local IN_THE_CLUB = { ul_clubroom = true, ul_slipway = true, ul_boat_loft = true }

---@param room string
---@param ... string the people who are there
function visit.arrive(room, ...)
	local here = World:locate(Player)
	if not IN_THE_CLUB[here] then Game:Set("ul_came_from", here) end
	Events:emit("ul_sceneSet", room, ...)
	World:move(Player, room)
	World:look()
end

---@param next_door string? where the player goes, in a town
function visit.leave(next_door)
	if Mods:has("ul_Town") then return next_door and Events:emit("ul_sceneSet", next_door) end
	World:move(Player, nil)
	-- The way back may be gone: its mod is off, or it is a thing that the player now carries.
	pcall(World.move, World, Player, Game:Get("ul_came_from"))
end

---@return boolean
function visit.is_cup_back() return World:locate("ul_regatta_cup") == "ul_plinth" end

---Tell the player why a verb failed. When it works, the rules do the telling.
---@param done boolean
---@param why string?
function visit.try(done, why)
	if not done then Game:Narrate(tostring(why)) end
end

return visit
