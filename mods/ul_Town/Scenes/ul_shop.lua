local Shops = require("ul_Items/shops")

Events:emit("ul_sceneSet", "ul_shop", "ul_mrs_lam")
Game:Say("ul_mrs_lam", "Brisk", Game:Vary {
	"You are the new one, over the canal. You will want a lamp, for your books, and pear drops, for your neighbours.",
	"Pasties for strength. The umbrella for when it rains on someone else.",
	"Whoever buys that bicycle can do my parcels, at twenty-four a round.",
	"The skiff was Mr Lam's. He never took anyone out in it who did not come back a friend.",
})
Shops:open("ul_lams")
Game:Set("has_shopped", true)
Events:emit("ul_sceneSet", "ul_market_square")
