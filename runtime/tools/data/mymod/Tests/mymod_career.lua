Test:case("listening teaches a little", function()
	Test:play("mymod_audition", { "listen" })
	Test:equal(Knowledge:score("mymod_fiddle"), 5)
end)

Test:case("ten hours of practice win a pitch", function()
	for _ = 1, 5 do Actions:run("mymod_practise") end
	Test:play("mymod_audition", { "play" })
	local job = Jobs:current()
	Test:equal(job, "mymod_busker")
end)
