-- Passes working days for a scene. A shift that starts at `hour` must end before midnight.
local rota = {}

local NIGHT, GRACE = 8, 1
local WEEKDAYS = { Mon = 0, Tue = 1, Wed = 2, Thu = 3, Fri = 4, Sat = 5, Sun = 6 }

---Waits until the clock next shows `hour`.
---@param hour number
function rota.wait_until(hour)
	Game:Wait((hour - Game:Hour()) % 24)
end

---@param hour number
local function rest_until(hour)
	if (Game:Hour() - hour) % 24 <= GRACE and not Jobs:cannotWork() then return end -- a little late is not tomorrow
	if (hour - Game:Hour()) % 24 > NIGHT and Player:GetStat("energy") < 100 then
		Actions:run("sleep", { hours = NIGHT })
	end
	rota.wait_until(hour)
end

---@param hour number
---@return boolean worked
local function turn_up(hour)
	rest_until(hour)
	local worked = Jobs:work()
	-- On a day off the clock must still move, or the next wait would be for today again.
	if not worked then Game:Wait(1) end
	return worked
end

---@param shifts integer
---@param money_before number
local function payslip(shifts, money_before)
	local pay = Player:GetStat("money") - money_before
	local text = Game:Text({ "{n} shift, {pay} paid.", "{n} shifts, {pay} paid." }, { n = shifts, pay = pay })
	Game:Notify { Title = "Payslip", Text = text }
end

---Works the player's next shift, sleeping through any days off before it.
---@param hour number
function rota.work_shift(hour)
	local money, shifts = Player:GetStat("money"), 0
	for _ = 1, 7 do
		if turn_up(hour) then
			shifts = 1
			break
		end
	end
	payslip(shifts, money)
end

---Locks an option for `work_week` when that would work no shift.
---@param hour number
---@return Condition
function rota.has_shifts_left(hour)
	local function test()
		if Game:Hour() <= hour + GRACE and not Jobs:cannotWork() then return true end
		local first = Game:Day() % 7 + 1
		if Game:Hour() > hour then first = first % 7 end -- late on a Sunday, the week is the coming one
		local job = Jobs:current()
		for _, day in ipairs(job and assert(Jobs:get(job)).days or {}) do
			if WEEKDAYS[day] >= first then return true end
		end
		return false
	end
	return { TYPE = "LUA", TEST = test, WHY = "You have no more shifts this week." }
end

---Works every shift up to Sunday, sleeping in between.
---@param hour number
function rota.work_week(hour)
	local money, shifts = Player:GetStat("money"), 0
	rest_until(hour)
	for _ = Game:Day() % 7, 6 do
		if turn_up(hour) then shifts = shifts + 1 end
	end
	payslip(shifts, money)
end

return rota
