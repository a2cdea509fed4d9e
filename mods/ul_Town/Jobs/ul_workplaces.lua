local places = require("ul_places")

---@param room string
---@param keys table
---@return table patch
local function worked_at(room, keys)
	keys.WHERE, keys["EFFECTS+"] = room, { places.at(room) }
	return keys
end

return {
	worked_at("ul_clinic", { ID = "ul_first_aider", START = 9, APPLY = "ul_Town/ul_apply_at_clinic" }),
	worked_at("ul_clinic", { ID = "doctor", START = 9, APPLY = "ul_Town/ul_apply_at_clinic" }),
	worked_at("ul_casting_floor", { ID = "ul_foundry_hand", START = 9, APPLY = "ul_Town/ul_apply_at_foundry" }),
	worked_at("ul_heron", { ID = "ynl_bar_staff" }),
}
