Events:on("regatta", "prize", function() print("prize", Game:Get("races")) end)
