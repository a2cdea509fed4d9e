---@type JobDef
return {
	ID = "mymod_busker", NAME = "Busker", SHIFT = 4,
	REQUIRES = { "mymod_fiddle:25" }, LEARNS = { "mymod_fiddle" },
	RANKS = {
		{ NAME = "Corner fiddler", PAY = 15 },
		{ NAME = "Market fiddler", PAY = 40, REQUIRES = { "mymod_fiddle:50" }, SHIFTS = 5 },
	},
}
