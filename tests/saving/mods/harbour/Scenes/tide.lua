local depth = Gauge:Depth()
Player:ModifyStat("grip", 1)
local _, plan = Game:Choose { "Wait", { TEXT = "Sail", ID = "sail" }, "Sink" }
Game:Wait(plan == "Wait" and 30 or 2)
Knowledge:learn("knots", math.random(9))
People:create { name = "Castaway", job = "sailor" }
assert(plan ~= "Sink", "sunk")
Events:on("harbour", "bell", function() print("heard at sea") end)
if Game:Choose { "Land", "Again", "Sink" } == 2 then Game:Start("tide") end
Events:emit("bell")
Game:Say(Actor, "calm", plan .. " in " .. depth .. " fathoms")
