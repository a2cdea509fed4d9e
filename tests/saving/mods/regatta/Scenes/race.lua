Knowledge:grant("rowing", 40)
Game:Set("races", Game:Get("races", 0) + 1)
Events:after(20, "prize")
People:create { name = "Rival", job = "cox" }
Game:Choose { "Row" }
