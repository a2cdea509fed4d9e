-- A visit ends where it began, so that the club never takes the player out of another mod's rooms for good.
local visit = {}

local IN_THE_CLUB = { ul_clubroom = true, ul_slipway = true, ul_boat_loft = true }

---@param room string
function visit.arrive(room)
	local here = World:locate(Player)
	if not IN_THE_CLUB[here] then Game:Set("ul_came_from", here) end
	World:move(Player, room)
	World:look()
end

function visit.leave()
	local place = Game:Get("ul_came_from")
	World:move(Player, place and World:get(place) and place)
end

---Tell the player why a verb failed. When it works, the rules do the telling.
---@param done boolean
---@param why string?
function visit.try(done, why)
	if not done then Game:Narrate(tostring(why)) end
end

return visit
