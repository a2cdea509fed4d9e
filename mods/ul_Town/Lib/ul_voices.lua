-- How each person looks, and their small talk, which comes round in order.
return {
	ul_mrs_lam = {
		looks = "Seventy, with a pencil in her hair and the exact stock of the shop behind her eyes.",
		"Mr Lam did the accounts, and I did the adding up. I miss the handwriting.",
		"The cat is called Stocktaking. It is so that I can shut for him.",
		"People buy a quarter of sweets for someone, and come back for a half. I take no credit. I give none, either.",
	},
	ul_mr_abbott = {
		looks = "A hopeful man, with a plaster on each finger that he has used lately.",
		"I've bought a mandoline. The kind for vegetables. I've a good feeling about it.",
		"My daughter says I should take up something sitting down. I fell off that.",
		"They've given me my own chair at the clinic. It's only a sticker, but still.",
	},
	ul_wilf = {
		looks = "Sixteen, and mostly wrist.",
		"I bail them, I varnish them, I carry them down. One day I'm going to sit in one.",
		"The ferryman's not deaf. He just likes to be sure you mean it.",
		"Swans can't break your arm. They can make you break it yourself, though.",
	},
	ul_dr_ferreira = {
		looks = "She has looked at your gait, your colour and your fingernails, and is now prepared to say hello.",
		"If this is about a rash, it is not a conversation.",
		"I prescribe a walk to everyone. That is why the towpath is so crowded with the unwell.",
		"The fern was a gift from a patient. They are both still with us, technically.",
	},
	ynl_odile = {
		looks = "Black dress, grey streak, and a way of counting a room without moving her lips.",
		"I won this place at cards. I've often wondered whether he let me.",
		"The heron came with the lease. There's a clause.",
		"Anyone can fill a bar. The art is emptying it.",
	},
	ynl_tam = {
		looks = "Sleeves rolled, hair up, and smelling faintly of other people's evenings.",
		"I came for one summer, to save up for Peru. I've got as far as the hat.",
		"You can tell what they'll order from how they take the ninth step.",
		"I dream about ice. Not nightmares. Just having enough.",
	},
	ynl_bernice = {
		looks = "Five foot two. You find that you have taken your hands out of your pockets.",
		"Thirty years of infants. Drunks are the same, but you can't ring their mothers. Well. I do.",
		"I taught half this town to tie its shoes, and it remembers that at closing time.",
		"I have never hit anyone. Several people have hit the floor while I was talking to them.",
	},
	ynl_pell = {
		looks = "Brushed, buttoned and faintly surprised, like a man still waiting for someone to finish powdering her nose.",
		"I once fined the ferryman for being late. He was late paying it.",
		"That was a draper's. Before that it was a different draper's. One has seen great changes.",
		"Joan did the talking, you know. I find I have a good deal left over.",
	},
	ul_commodore = {
		looks = "The blazer is in better repair than the man.",
		"We were second in the regatta of my youth. There were, I grant you, two boats.",
		"A club is not a building. Which is as well, given the building.",
		"Commodore is an elected rank. I have never had to be at sea.",
	},
	ul_nan_petch = {
		looks = "Weathered to the colour of the nets. Her hands work, and her eyes are free for other business.",
		"Nobody's fished here for years. Doesn't mean the nets should go to pieces.",
		"I don't gossip. I just say things to Wilf.",
		"River's high. It'll be low next. I've seen it all.",
	},
	ul_master_orrery = {
		looks = "No eyebrows, and her head a little on one side, as though you might be cracked.",
		"You speak in about F. It's nothing to be ashamed of.",
		"My first bell is in a museum. They use it to show what can go wrong.",
		"Five hundred years, a bell lasts. So no, I can't do it by Thursday.",
	},
	ul_cook_dunnock = {
		looks = "A wide, warm man, floured down one side.",
		"Mutton for the shoulders, eel for the ears. I don't know why. I only know it works.",
		"I proposed to her during a pour. She said 'not now', and I've taken that as a yes for twelve years.",
	},
	ul_garrow = {
		looks = "Built like something that the foundry turned out, and not yet filed down.",
		"I like the bit where it's on fire.",
		"Sedge says a bell's got five notes. I've only ever got the one out of them, and I hit them harder.",
	},
	ul_sedge = {
		looks = "Slight and still, with wool in both ears for the sake of the evening.",
		"The town clock is a quarter-tone sharp. I've learned to sleep between the hours.",
		"On the barge we knew each lock by its creak. I still say good night to this one.",
	},
	ul_withy = {
		looks = "Reed-thin and quarry-dusty, and tired of being asked which.",
		"At home I was the musical one. Here I'm the strong one. It's all a matter of who you stand next to.",
		"I put my initial inside every bell. It's for the bats.",
	},
	ul_pip_orrery = {
		looks = "Eleven, with both eyebrows, so far.",
		"I'm not going to make bells. I'm going to make something quiet, like money.",
		"I can hear bats. Mum says to enjoy it while it lasts.",
	},
}
