---@type ActionDef[]
return {
	{ ID = "mygame_mend", NAME = "Mend nets", HOURS = 2, EFFECTS = { { STAT = "money", AMOUNT = 5 } } },
	{
		ID = "mygame_ferry", NAME = "Talk to the skipper", HOURS = 0,
		EFFECTS = { { SCENE = "mygame_ferry", ACTOR = "mygame_skipper" } },
	},
}
