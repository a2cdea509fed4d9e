local M = "ynl_Nightlife"

Events:on(M, "jobChanged", function(job, rank, personId)
	if personId == "player" and job == "ynl_bar_staff" and rank > 1 then Player:ModifyStat("ynl_reputation", 5) end
end)

-- Mastery is looked for after each step. A handler of knowledgeChanged would also hear of every worker in town.
local function await_mastery() Game:Set("awaits_mastery", not Knowledge:has("ynl_mixology", 100) or nil) end
Events:on(M, "newGame", await_mastery)
Events:on(M, "modUpdated", function(mod) if mod == M then await_mastery() end end)

Events:on(M, "stepEnded", function()
	if Game:Get("awaits_mastery") and Knowledge:has("ynl_mixology", 100) then
		Game:Set("awaits_mastery", nil)
		Player:ModifyStat("ynl_reputation", 10)
	end
end)
