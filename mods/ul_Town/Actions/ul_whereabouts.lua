-- Gives the other bundled mods' actions a place and an hour. A scene says for itself where it is set.
local places = require("ul_places")
local premises = places.premises

local patches = {}

---@param keys { open: Premises?, at: string?, only: Condition?, name: string? }
---@param ... string ids of actions
local function patch(keys, ...)
	for _, id in ipairs { ... } do
		local conditions = { keys.only }
		conditions[#conditions + 1] = keys.open and places.open(keys.open)
		patches[#patches + 1] = { ID = id, NAME = keys.name, ["CONDITIONS+"] = conditions, ["EFFECTS+"] = { keys.at and places.at(keys.at) } }
	end
end

local UNQUALIFIED = {
	TYPE = "LUA", HIDES = true, WHY = "You have passed.",
	TEST = function(who) return not Qualifications:has("ul_Base/degree_medicine", who) end,
}

patch({ at = "ul_lodgings" }, "sleep", "study", "ul_cram", "ul_cook", "ynl_mix_drinks")
patch({ at = "ul_market_square" }, "ul_practise_piano", "ul_dance_class", "ul_chess", "ynl_masterclass", "ynl_wedding_bar")
patch({ at = "ul_canal_street" }, "ul_spar", "ul_volunteer")
patch({ at = "ul_towpath" }, "ul_run", "ul_trespass")
patch({ at = "ul_heron" }, "ynl_work_door")

patch({ open = premises.clinic }, "ul_see_doctor")
patch({ open = premises.clinic, name = "Ask at the clinic's desk" }, "ul_go_to_clinic")
patch({ open = premises.clinic, only = UNQUALIFIED }, "ul_sit_finals")
patch({ open = premises.bar }, "ynl_go_to_bar", "ynl_ask_tam", "ynl_pitch_drink")
patch({ open = premises.hut }, "ynl_take_door_test")
patch({ open = premises.club }, "ul_visit_clubroom", "ul_visit_slipway", "ul_visit_loft", "ul_name_the_thief")
patch({ open = premises.foundry }, "ul_visit_foundry", "ul_take_lesson", "ul_mend_ferry_bell", "ul_dine_pit_table", "ul_dine_quiet_room")
patch({ open = premises.foundry, at = "ul_casting_floor" }, "ul_ask_for_promotion", "ul_work_bellows", "ul_listen_to_bells")
patch({ open = premises.foundry, at = "ul_pit_hall" }, "ul_drink_tonic")

-- These two scenes wait for their hour, which must not be tomorrow's.
patch({ only = { TYPE = "TIME", FROM = 14, TO = 22.75, WHY = "Offer between two in the afternoon and a quarter to eleven." } }, "ynl_close_up")
patch({ only = { TYPE = "TIME", FROM = 14, TO = 19.75, WHY = "Offer between two in the afternoon and a quarter to eight." } }, "ynl_cover_for_tam")

return patches
