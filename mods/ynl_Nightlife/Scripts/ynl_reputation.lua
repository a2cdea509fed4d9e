local M = "ynl_Nightlife"

Events:on(M, "jobChanged", function(job, rank, personId)
	if personId == "player" and job == "ynl_bar_staff" and rank > 1 then Player:ModifyStat("ynl_reputation", 5) end
end)

Events:on(M, "knowledgeChanged", function(id, score, personId)
	if personId == "player" and id == "ynl_mixology" and score == 100 then Player:ModifyStat("ynl_reputation", 10) end
end)
