local GUILD = "ul_bellfounders"
local MEMBER = { TYPE = "GUILD", GUILD = GUILD, HIDES = true }

local function walk_to(room)
	return { TRIGGER = "START", RUN = function(who) World:go(room, who) end }
end

local function book(id, name, hours)
	return {
		ID = "ul_read_" .. id, NAME = name, HOURS = hours,
		CONDITIONS = { MEMBER, { TYPE = "BOOK", BOOK = "ul_" .. id } },
		EFFECTS = { { READ = "ul_" .. id } },
	}
end

local function hall(diet, name, room)
	return {
		ID = "ul_dine_" .. diet, NAME = name, HOURS = 0.5,
		CONDITIONS = { MEMBER },
		EFFECTS = { walk_to(room), { DINE = "ul_" .. diet }, { STAT = "energy", AMOUNT = 10 } },
	}
end

return {
	{
		ID = "ul_visit_foundry", NAME = "Call at the bell foundry", HOURS = 0.25,
		EFFECTS = { { SCENE = "ul_Guilds/ul_foundry" } },
	},
	{
		ID = "ul_take_lesson", NAME = "Take a lesson from Master Orrery", HOURS = 1,
		CONDITIONS = { MEMBER },
		EFFECTS = { { LESSON = "$target", GUILD = GUILD, TRIGGER = "START" } },
	},
	{
		ID = "ul_ask_for_promotion", NAME = "Ask the Bellfounders for the next tier", HOURS = 1,
		CONDITIONS = { MEMBER },
		EFFECTS = { { ADVANCE = GUILD } },
	},
	{
		ID = "ul_mend_ferry_bell", NAME = "See to the ferry bell", HOURS = 1, COOLDOWN = 24 * 14,
		CONDITIONS = { MEMBER, { TYPE = "KNOWLEDGE", KNOWLEDGE = "ul_founding" } },
		EFFECTS = { { SCENE = "ul_Guilds/ul_ferry_bell" } },
	},
	{
		ID = "ul_work_bellows", NAME = "Work the bellows", HOURS = 2, MIN_HOURS = 1, MAX_HOURS = 4,
		CONDITIONS = { MEMBER, { TYPE = "STAT", STAT = "energy", MIN = 30 } },
		EFFECTS = {
			{ STAT = "ul_brawn", AMOUNT = 0.5, TRIGGER = "DURATION" },
			{ STAT = "energy", AMOUNT = -8, TRIGGER = "DURATION" },
		},
	},
	{
		ID = "ul_listen_to_bells", NAME = "Listen to a bell die away", HOURS = 1, MIN_HOURS = 1, MAX_HOURS = 4,
		CONDITIONS = { MEMBER },
		EFFECTS = { { STAT = "ul_ear", AMOUNT = 0.5, TRIGGER = "DURATION" } },
	},
	{
		ID = "ul_drink_tonic", NAME = "Buy Dunnock's quenching-trough tonic", HOURS = 0.25, COOLDOWN = 24 * 30,
		CONDITIONS = { MEMBER, { TYPE = "STAT", STAT = "money", MIN = 80 } },
		EFFECTS = { { STAT = "money", AMOUNT = -80 }, { BOOST = "ul_brawn", AMOUNT = 60 } },
	},
	book("loam_and_hair", "Read Loam and Hair", 3),
	book("five_notes", "Read The Five Notes of a Bell", 5),
	book("famous_misprints", "Read Famous Misprints in Bronze", 2),
	hall("pit_table", "Eat at the Pit Table", "ul_pit_hall"),
	hall("quiet_room", "Eat in the Quiet Room", "ul_quiet_hall"),
}
