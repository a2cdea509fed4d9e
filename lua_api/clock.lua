-- `os` for mods: game time, in UTC and in English. C's own dates differ from system to system, so none is used.
local meter = require("meter")
local seeding = require("seeding")
local internal = require("tables").internal

local clock = { difftime = os.difftime }

local DAY = 86400
local LARGEST_FIELD = (1 << 31) - 1
local WEEKDAYS = { "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday" }
local MONTHS = {
  "January", "February", "March", "April", "May", "June",
  "July", "August", "September", "October", "November", "December",
}
local DAYS_BEFORE = { 0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334 }
local FIELDS = { "year", "month", "day", "hour", "min", "sec", "yday", "wday", "isdst" }

local function leap_years_to(year) return year // 4 - year // 100 + year // 400 end

---@return integer days from the start of 1970 to the first of the month
local function first_of(year, month)
  local leap_days = leap_years_to(month > 2 and year or year - 1) - leap_years_to(1969)
  return (year - 1970) * 365 + leap_days + DAYS_BEFORE[month]
end

---@param time integer
---@return osdate
local function date_at(time)
  local days, seconds = time // DAY, time % DAY
  local year, month = 1971 + days * 400 // 146097, 12
  while first_of(year, 1) > days do year = year - 1 end
  while first_of(year, month) > days do month = month - 1 end
  if math.abs(year - 1900) > LARGEST_FIELD then
    meter.raise("date result cannot be represented in this installation")
  end
  return {
    year = year,
    month = month,
    day = days - first_of(year, month) + 1,
    hour = seconds // 3600,
    min = seconds // 60 % 60,
    sec = seconds % 60,
    yday = days - first_of(year, 1) + 1,
    wday = (days + 4) % 7 + 1,
    isdst = false,
  }
end

local function field(date, name, default)
  local value = date[name]
  if value == nil then return default or meter.raise(("field '%s' missing in date table"):format(name)) end
  value = math.tointeger(value) or meter.raise(("field '%s' is not an integer"):format(name))
  if value > LARGEST_FIELD or value < -LARGEST_FIELD then meter.raise(("field '%s' is out-of-bound"):format(name)) end
  return value
end

function clock.time(date)
  if date == nil then return seeding.is_from_clock() and 0 or internal:time() end
  if type(date) ~= "table" then meter.wrong_type(1, "time", "table", date) end
  local year, months, day = field(date, "year"), field(date, "month") - 1, field(date, "day")
  local seconds = field(date, "hour", 12) * 3600 + field(date, "min", 0) * 60 + field(date, "sec", 0)
  local time = (first_of(year + months // 12, months % 12 + 1) + day - 1) * DAY + seconds
  local normal = date_at(time)
  for _, name in ipairs(FIELDS) do date[name] = normal[name] end
  return time
end

function clock.clock() return (seeding.is_from_clock() and 0 or internal:clock()) + 0.0 end

local function two_digits(number) return ("%02d"):format(number) end

---An ISO week belongs to the year that its Thursday is in.
local function thursday(date, time) return date_at(time + (3 - (date.wday + 5) % 7) * DAY) end

---Each is a format in its turn, or gives the text.
---@type table<string, string|fun(date: osdate, time: integer): string|integer>
local CONVERSIONS = {
  c = "%a %b %e %T %Y", D = "%m/%d/%y", F = "%Y-%m-%d", h = "%b", r = "%I:%M:%S %p", R = "%H:%M", T = "%H:%M:%S",
  x = "%D", X = "%T", n = "\n", t = "\t", z = "+0000", Z = "GMT",
  ["%"] = function() return "%" end,
  a = function(date) return WEEKDAYS[date.wday]:sub(1, 3) end,
  A = function(date) return WEEKDAYS[date.wday] end,
  b = function(date) return MONTHS[date.month]:sub(1, 3) end,
  B = function(date) return MONTHS[date.month] end,
  C = function(date) return two_digits(date.year // 100) end,
  d = function(date) return two_digits(date.day) end,
  e = function(date) return ("%2d"):format(date.day) end,
  g = function(date, time) return two_digits(thursday(date, time).year % 100) end,
  G = function(date, time) return thursday(date, time).year end,
  H = function(date) return two_digits(date.hour) end,
  I = function(date) return two_digits((date.hour + 11) % 12 + 1) end,
  j = function(date) return ("%03d"):format(date.yday) end,
  m = function(date) return two_digits(date.month) end,
  M = function(date) return two_digits(date.min) end,
  p = function(date) return date.hour < 12 and "AM" or "PM" end,
  S = function(date) return two_digits(date.sec) end,
  u = function(date) return (date.wday + 5) % 7 + 1 end,
  U = function(date) return two_digits((date.yday + 7 - date.wday) // 7) end,
  V = function(date, time) return two_digits((thursday(date, time).yday + 6) // 7) end,
  w = function(date) return date.wday - 1 end,
  W = function(date) return two_digits((date.yday + 6 - (date.wday + 5) % 7) // 7) end,
  y = function(date) return two_digits(date.year % 100) end,
  Y = function(date) return date.year end,
}
for modifier, letters in next, { E = "cCxXyY", O = "deHImMSuUVwWy" } do
  for letter in letters:gmatch(".") do CONVERSIONS[modifier .. letter] = CONVERSIONS[letter] end
end

local function written(format, date, time)
  return (format:gsub("%%()([EO]?.?)", function(place, name)
    local conversion = CONVERSIONS[name]
      or meter.bad_argument(1, "date", ("invalid conversion specifier '%%%s'"):format(format:sub(place)))
    return type(conversion) == "string" and written(conversion, date, time) or conversion(date, time)
  end))
end

function clock.date(format, time)
  if format == nil then format = "%c" end
  if type(format) ~= "string" and type(format) ~= "number" then meter.wrong_type(1, "date", "string", format) end
  format, time = tostring(format):gsub("^!", ""), time == nil and internal:time() or meter.integer(time, 2, "date")
  if format == "*t" then return date_at(time) end
  return written(format, date_at(time), time)
end

return clock
