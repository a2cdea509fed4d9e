-- How people feel about the player, and what they have heard of them.
local places = require("ul_places")

local folk = { FRIEND = 30 }

local NEWS = {
	ul_melted_the_ice = 4, ul_walked_pell_home = 6, ul_singed_the_heron = 2, ul_mended_the_ferry_bell = 4, ul_found_the_cup = 6,
	ul_rescued_the_cat = 5, ul_was_in_the_lido = 1, ul_handed_in_the_purse = 5, ul_hid_the_glass = -4, ul_kept_the_purse = -6,
}
local HOURS_BETWEEN_ENCOUNTERS = 2

---@param person Person
---@param points number
function folk.warm(person, points) person:ModifyRelation("ul_liking", Player, points) end

---@return Person[]
function folk.friends()
	local friends = {}
	for _, id in ipairs(World:acquaintances()) do
		local person = assert(People:get(id))
		if person:GetRelation("ul_liking", Player) >= folk.FRIEND then friends[#friends + 1] = person end
	end
	return friends
end

---@return Person[] everyone else in the player's room
function folk.present()
	local present = {}
	for _, id in ipairs(places.here() and World:people() or {}) do
		if id ~= "player" then present[#present + 1] = People:get(id) end
	end
	return present
end

---Something that the person has been told about the player, and the player has not heard.
---@param person Person
---@return string? fact
---@return number? points what it does to their liking
function folk.hearsay(person)
	for fact, points in pairs(NEWS) do
		if World:source(fact, person) and not World:confirmed(fact) then return fact, points end
	end
end

---@return boolean
function folk.is_talked_about()
	for fact in pairs(NEWS) do
		if World:confirmed(fact) then return true end
	end
	return false
end

---Ends an encounter, and keeps the next from treading on its heels.
---@param hours number how long it took
function folk.part(hours)
	Game:Wait(hours)
	Game:Set("quiet_until", places.now() + HOURS_BETWEEN_ENCOUNTERS)
end

return folk
