local RESTED = { { TYPE = "STAT", STAT = "energy", MIN = 30 } }

---@param per_hour integer
---@return table effect
local function tires(per_hour)
	return { STAT = "energy", AMOUNT = -per_hour, TRIGGER = "DURATION" }
end

return {
	{
		ID = "ul_cook", NAME = "Cook something ambitious", HOURS = 2, MIN_HOURS = 1, MAX_HOURS = 4,
		CONDITIONS = RESTED,
		EFFECTS = { { STAT = "cooking", AMOUNT = 2, TRIGGER = "DURATION" }, tires(6) },
	},
	{
		ID = "ul_practise_piano", NAME = "Play the station piano", HOURS = 2, MIN_HOURS = 1, MAX_HOURS = 4,
		CONDITIONS = RESTED,
		EFFECTS = { { STAT = "music", AMOUNT = 2, TRIGGER = "DURATION" }, tires(6) },
	},
	{
		ID = "ul_spar", NAME = "Spar at the boxing club", HOURS = 2, MIN_HOURS = 1, MAX_HOURS = 4,
		CONDITIONS = RESTED,
		EFFECTS = { { STAT = "martial", AMOUNT = 2, TRIGGER = "DURATION" }, tires(12) },
	},
	{
		ID = "ul_trespass", NAME = "Explore the shut lido", HOURS = 2, MIN_HOURS = 1, MAX_HOURS = 4,
		CONDITIONS = RESTED,
		EFFECTS = { { STAT = "sneak", AMOUNT = 2, TRIGGER = "DURATION" }, tires(8) },
	},
	{
		ID = "ul_dance_class", NAME = "Join the tea dance", HOURS = 2, MIN_HOURS = 1, MAX_HOURS = 4,
		CONDITIONS = RESTED,
		EFFECTS = { { STAT = "dance", AMOUNT = 2, TRIGGER = "DURATION" }, tires(9) },
	},
	{
		ID = "ul_volunteer", NAME = "Serve at the soup kitchen", HOURS = 2, MIN_HOURS = 1, MAX_HOURS = 4,
		CONDITIONS = RESTED,
		EFFECTS = { { STAT = "interpersonal", AMOUNT = 2, TRIGGER = "DURATION" }, tires(7) },
	},
	{
		ID = "ul_chess", NAME = "Lose at chess in the park", HOURS = 2, MIN_HOURS = 1, MAX_HOURS = 4,
		CONDITIONS = RESTED,
		EFFECTS = { { STAT = "intelligence", AMOUNT = 2, TRIGGER = "DURATION" }, tires(6) },
	},
	{
		ID = "ul_run", NAME = "Run the towpath", HOURS = 2, MIN_HOURS = 1, MAX_HOURS = 4,
		CONDITIONS = RESTED,
		EFFECTS = { { STAT = "fitness", AMOUNT = 2, TRIGGER = "DURATION" }, tires(12) },
	},
}
