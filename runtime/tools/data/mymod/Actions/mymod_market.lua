---@type ActionDef
return {
	ID = "mymod_market", NAME = "Ask for a pitch on the market", HOURS = 0.25,
	EFFECTS = { { SCENE = "mymod/mymod_audition" } },
}
