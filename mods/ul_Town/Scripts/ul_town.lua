-- Keeps the player and everybody else where the story says that they are.
local places, voices = require("ul_places"), require("ul_voices")
local M = "ul_Town"

-- A save that was made in mid-scene without the town is settled only once that scene is over, so the scene goes on as it was.
local function settle()
	Game:Set("is_settled", true)
	if not World:locate(Player) then places.put_player("ul_lodgings") end
end
Events:on(M, "newGame", settle)
Events:on(M, "gameLoaded", settle)

-- Such a scene was played with everyone at their post, whatever the hour. They keep their own hours from the next change.
local POSTS = {
	ul_commodore = "ul_clubroom", ul_nan_petch = "ul_slipway", ul_master_orrery = "ul_casting_floor",
	ul_garrow = "ul_casting_floor", ul_sedge = "ul_casting_floor", ul_withy = "ul_casting_floor",
}

---@param room string
local function man_posts(room)
	for person, post in pairs(POSTS) do
		if post == room and World:locate(person) ~= room then World:move(person, room) end
	end
end

-- A scene of any mod says where it is set, and who is in it.
Events:on(M, "ul_sceneSet", function(room, ...)
	if not Game:Get("is_settled") then return man_posts(room) end
	for _, person in ipairs { ... } do
		if World:locate(person) ~= room then World:move(person, room) end
	end
	places.put_player(room)
	World:markScopeSeen()
	Game:Set("set_at", places.now())
end)

Events:on(M, "ul_witnessed", function(fact, ...)
	if not Game:Get("is_settled") then return end
	for _, witness in ipairs { ... } do World:establish(fact, witness) end
end)

World:instead(M, "go", nil, function(room, who)
	local premises = places.premises_of(room)
	if not premises or who ~= "player" or not Game:Get("is_settled") then return false end
	if places.is_open(premises) or places.premises_of(places.here()) == premises then return false end
	Game:Narrate(Game:Text("The door is locked. {hours}", { hours = premises.hours }))
end)

-- Closing time. A scene that is set out of hours is left in peace until it moves the clock.
Events:on(M, "stepEnded", function()
	local premises = places.premises_of(World:locate(Player))
	if not premises or not Game:Get("is_settled") or places.is_open(premises) or Game:Get("set_at") == places.now() then return end
	places.put_player(premises.street)
	Game:Narrate(Game:Text("You are shown to the door. {hours}", { hours = premises.hours }))
end)

World:after(M, "examine", nil, function(id, who)
	if voices[id] and who == "player" then Game:Narrate(voices[id].looks) end
end)

Panels:define(M, "ul_hours", "Town", function()
	local rows = {}
	for _, premises in pairs(places.premises) do
		if premises.action and Mods:has(premises.mod or M) then
			local is_open = places.is_open(premises)
			rows[#rows + 1] = {
				title = premises.name, text = premises.hours,
				value = is_open and Game:Text("Open now") or Game:Text("Shut"), action = is_open and premises.action or nil,
			}
		end
	end
	return rows
end)
