-- The places that keep hours, and putting the player somewhere without their walking there.
local places = {}

---@class Premises
---@field name string
---@field hours string as the player reads them
---@field from number
---@field to number
---@field rooms string[]
---@field street string where the door is
---@field action string? the usual errand there
---@field mod string? the mod that it needs

---@type table<string, Premises>
places.premises = {
	clinic = {
		name = "The clinic", hours = "The clinic is open from eight until six.", from = 8, to = 18,
		rooms = { "ul_clinic" }, street = "ul_canal_street", action = "ul_go_to_clinic",
	},
	shop = {
		name = "Lam's Stores", hours = "Lam's Stores is open from eight until six.", from = 8, to = 18,
		rooms = { "ul_shop" }, street = "ul_market_square", action = "ul_go_shopping",
	},
	bar = {
		name = "The Late Heron", hours = "The Late Heron is open from two in the afternoon until three at night.", from = 14, to = 3,
		rooms = { "ul_heron", "ul_heron_cellar" }, street = "ul_market_square", action = "ynl_go_to_bar", mod = "ynl_Nightlife",
	},
	foundry = {
		name = "The bell foundry", hours = "The foundry is open from seven until eight at night.", from = 7, to = 20,
		rooms = { "ul_casting_floor", "ul_pit_hall", "ul_quiet_hall" }, street = "ul_market_square", action = "ul_visit_foundry", mod = "ul_Guilds",
	},
	club = {
		name = "The rowing club", hours = "The rowing club is open from seven until eight at night.", from = 7, to = 20,
		rooms = { "ul_clubroom", "ul_boat_loft" }, street = "ul_slipway", action = "ul_visit_clubroom", mod = "ul_Mystery",
	},
	hut = {
		name = "The scout hut", hours = "Bernice is at the scout hut from nine until five.", from = 9, to = 17,
		rooms = { "ul_scout_hut" }, street = "ul_towpath", mod = "ynl_Nightlife",
	},
}

---@type table<string, Premises>
local by_room = {}
for _, premises in pairs(places.premises) do
	for _, room in ipairs(premises.rooms) do by_room[room] = premises end
end

---@param room string?
---@return Premises?
function places.premises_of(room) return by_room[room] end

---@param premises Premises
---@return Condition
function places.open(premises) return { TYPE = "TIME", FROM = premises.from, TO = premises.to, WHY = premises.hours } end

---@param premises Premises
---@return boolean
function places.is_open(premises) return Conditions:why { places.open(premises) } == nil end

---In a scene: passes the time until the place opens, if it is shut.
---@param premises Premises
function places.wait_for(premises)
	if places.is_open(premises) then return end
	Game:Narrate(Game:Text("{hours} You are there when the door is unlocked.", { hours = premises.hours }))
	Game:Wait((premises.from - Game:Hour()) % 24)
end

---@return string?
function places.here()
	local room = World:room()
	return room and room.id
end

---@return number hours since the game's first midnight
function places.now() return Game:Day() * 24 + Game:Hour() end

---Unlike walking in, this starts no storylet.
---@param room string
function places.put_player(room)
	if World:locate(Player) == room then return end
	Game:Set("is_led", true)
	World:move(Player, room)
	Game:Set("is_led", nil)
	World:markScopeSeen()
end

---The effect of an action or a shift that happens in this room.
---@param room string
---@return Effect
function places.at(room)
	return { TRIGGER = "START", RUN = function(who) if who == Player then places.put_player(room) end end }
end

return places
