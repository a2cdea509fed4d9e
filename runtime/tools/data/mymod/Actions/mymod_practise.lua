---@type ActionDef
return {
	ID = "mymod_practise", NAME = "Practise the fiddle", HOURS = 2,
	CONDITIONS = { { TYPE = "STAT", STAT = "energy", MIN = 10 } },
	EFFECTS = {
		{ KNOWLEDGE = "mymod_fiddle", AMOUNT = 1, TRIGGER = "DURATION" },
		{ STAT = "energy", AMOUNT = -3, TRIGGER = "DURATION" },
	},
}
