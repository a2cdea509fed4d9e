---@type StoryletDef
return { ID = "mygame_gull", SCENE = "mygame_gull", ON = "action:mygame_mend", CHANCE = 0.5, ONCE = true }
