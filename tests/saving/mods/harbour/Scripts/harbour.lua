Events:on("harbour", "bell", function() Game:Set("bells", Game:Get("bells", 0) + math.random(3)) end)
Events:on("harbour", "tide", function() Game:Start("tide", "pilot") end)
Events:on("harbour", "jobChanged", function(job, rank, who) print(job, rank, who) end)
Events:on("harbour", "knowledgeChanged", function(id, score, who)
  Game:Set("latest", { id, score, who })
  assert(score < 75, "too clever")
end)
Events:on("greeting", "dayStarted", function()
  Game:Narrate("The first dawn.")
  Events:off("greeting", "dayStarted")
end)
World:after("harbour", "examine", nil, function(thing, _, times) print(thing, times) end)
local bells, Bell = {}, {}
Bell.__index = Bell
Events:on("harbour", "actionDone", function(id)
  local rung = 0
  for _, bell in ipairs(bells) do bell.ring() end
  bells[#bells + 1] = setmetatable({ after = id, ring = function() rung = rung + #bells end }, Bell)
end)
