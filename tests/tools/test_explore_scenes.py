"""The gates that `explore` gets past, and the failing and dead lines that it finds in one scene."""

import pytest
from exploring import assert_as_marked

GATES = [
    'Knowledge:has("knots", 70)',
    'Knowledge:has("heights", 40, Actor) and not Knowledge:has("heights")',
    'Knowledge:has("ticket")',
    'Knowledge:score("knots") >= 70',
    '63 == Knowledge:level("rigging", "cook")',
    'Knowledge:score("knots") > 40 and Knowledge:score("knots") < 42',
    'Knowledge:score("knots") + Knowledge:score("rigging") > 150',
    'Knowledge:score("knots", Actor) > Knowledge:score("knots")',
    'Knowledge:band("knots") == 3',
    'not Knowledge:why("knots", 60)',
    'not Knowledge:check{ "knots:30", "rigging:80", "ticket" }',
    'Knowledge:learn("rigging", 1).delta > 0',
    'Knowledge:learn("knots", 1).gained',
    'Player:GetStat("nerve") > 5',
    'Player:GetStat("energy") <= 10',
    'Player:GetStat("money") < -250',
    'Player:GetStat("money") >= 123456',
    'Actor:GetStat("nerve") == 17',
    'Player:ModifyStat("money", -60) == 15',
    'Qualifications:has("ship/ticket", Actor)',
    "#Qualifications:list() == 2",
    'select(2, Jobs:current()) == 2 and Jobs:current() == "sailor"',
    'Jobs:hire("sailor")',
    "Jobs:promote()",
    'not Jobs:why("sailor", 2, Actor)',
    "Jobs:shifts() > 11",
    'not Actions:why("ul_sit_finals")',
    "Game:Hour() >= 22",
    "Game:Hour() < 6",
    "Game:Day() % 7 == 6",
    "math.random(40) == 7",
    'Actor.id == "cook"',
    'World:aware("mutiny") and not World:confirmed("leak")',
    'World:established("leak", Actor)',
    'World:known("chest") and not World:seen("chest")',
    'World:examined("key")',
    'World:locate("key") == "player"',
    'World:locate(Player) == "hold"',
    'World:open("chest")',
    'World:unlock("chest", "key")',
    'World:go("up")',
    'Growth:tier("riggers") == 2',
    'Growth:advance("riggers")',
    'Growth:potential("rigging") < 30',
    'Growth:affinity("rigging") > 120',
]
CONDITIONS = [
    'TYPE = "KNOWLEDGE", KNOWLEDGE = "rigging", SCORE = 55, HIDES = true',
    'TYPE = "STAT", STAT = "nerve", MIN = 20, MAX = 22',
    'TYPE = "STAT", STAT = "energy", MAX = 5',
    'TYPE = "QUALIFICATION", QUALIFICATION = "ship/ticket"',
    'TYPE = "JOB", JOB = "sailor", RANK = 2',
    'TYPE = "TIME", FROM = 23, TO = 3',
    'TYPE = "LUA", TEST = function(who) return who:GetStat("nerve") > 90 end',
    'TYPE = "WORLD", AWARE = "mutiny", CARRIES = "key", AT = "hold"',
    'TYPE = "GUILD", GUILD = "riggers", TIER = 2',
    'TYPE = "INFLUENCE", INFLUENCE = "islander"',
]


def test_it_gets_past_every_kind_of_gate(table):
    gates = GATES + [
        f'Game:Choose{{ "No", {{ TEXT = "Yes", CONDITIONS = {{ {{ {c} }} }} }} }} == 2' for c in CONDITIONS
    ]
    scenes = {f"Scenes/s{n}.lua": f"if {gate} then\n  error('past') -- fails\nend" for n, gate in enumerate(gates)}
    assert_as_marked(table, scenes, seconds=6)


SCENES = {
    "three choices, a score and a supposition": """
if Game:Choose{ "A", "B" } == 2 and Game:Choose{ "A", "B", "C" } == 3 then
  if Knowledge:has("anatomy", 70) and World:aware("mutiny") then
    if Game:Choose{ "A", "B" } == 1 then
      print(({}).patient.name) -- fails
      print("not reported: the failure is what keeps it from running")
    end
  end
end""",
    "two tests far apart": """
local rope = { length = 3 }
if Knowledge:has("knots") then rope = nil end
Game:Choose{ "A", "B" }
Game:Choose{ "C", "D" }
if Player:GetStat("nerve") > 50 then
  print(rope.length) -- fails
end""",
    "a value that is kept, and a named limit": """
local LIMIT = 71
local function skill(id) return Knowledge:score(id) end
local knots = skill("knots")
Game:Choose{ "A", "B" }
if knots == LIMIT then
  error("x") -- fails
end""",
    "a test of what the scene has changed": """
if Player:GetStat("money") < 60 then return end
Player:ModifyStat("money", -60)
if Player:GetStat("money") == 60 then
  error("x") -- fails
end""",
    "paths that differ in a local": """
local total = 0
for _ = 1, 30 do total = total + Game:Choose{ "A", "B" } end
if total == 59 then
  error("x") -- fails
elseif total > 60 then
  print("never") -- dead
end""",
    "paths that differ in a table, an upvalue, a global and a coroutine": """
local bag, count = {}, nil
do local n = 0; count = function(add) n = n + add; return n end end
local later = coroutine.wrap(function(first) coroutine.yield(); return first end)
bag[Game:Choose{ "A", "B" }] = true
count(Game:Choose{ "A", "B" })
Mood = Game:Choose{ "A", "B" }
later(Game:Choose{ "A", "B" })
Game:Choose{ "Go", "On" }
if bag[2] and count(0) == 1 and Mood == 2 and later() == 2 then
  error("x") -- fails
end""",
    "paths that differ in a handler's upvalue": """
do local n = Game:Choose{ "A", "B" }
  Events:on("ship", "bell", function()
    if n == 2 then error("x") end -- fails
  end)
end
Game:Choose{ "Go", "On" }
Events:emit("bell")""",
    "paths that differ in which function they hold": """
local act = Game:Choose{ "A", "B" } == 1 and function() return 1 end or function() return nil end
Game:Choose{ "Go", "On" }
print(act() + 1) -- fails""",
    "like choices on one line": """
Game:Choose{ "Go" } Game:Choose{ "Go" } Game:Choose{ "Go" }
error("x") -- fails""",
    "thirty choices whose answers are used up": "".join(
        f'local answer{n} = Game:Choose{{ "A", "B" }}\nif answer{n} == 1 then print(1) end\n' for n in range(30)
    ),
    "thirty tests that do not bear on each other": "".join(
        f'if Player:GetStat("s{n}") > 5 then\n  print({n})\nend\n' for n in range(30)
    ),
    "a menu that comes round to the same state": """
local asked = {}
repeat
  local _, topic = Game:Choose{ "Sea", "Sky", "Ship", "Leave" }
  asked[topic] = true
  World:look()
until topic == "Leave"
if asked.Sea and asked.Ship and not asked.Sky then
  error("x") -- fails
end""",
    "dead branches": """
if Knowledge:has("knots", 70) and not Knowledge:has("knots", 50) then
  print(1) -- dead
  if Player then -- dead
    print(2, -- dead
      3)
  end
end
if Knowledge:score("knots") > 100 then
  return -- dead
end
if Game:Choose{ "A", "B" } == 3 then
  print(4) -- dead
end
if Game:Get("set by nobody") then
  print(5) -- dead
end
local function unused()
  print(6) -- dead
end""",
    "statements that compile to little or nothing": """
local a
local b = nil
local LIMIT <const> = 3
local words = {
  -- a comment
  "one",
}
do end
local function speak(
  word
)
  return
end
for i = 1, 9 do
  if i == 2 then
    goto on
  end
  if i == LIMIT then
    break
  end
  ::on::
end
while true do
  speak
    "two"
  break
end
if true then
  a = b
end""",
    "a shop": """
local bought = 0
local buy = { TEXT = "Buy", CONDITIONS = { { TYPE = "STAT", STAT = "money", MIN = 10 } } }
while Game:Choose{ buy, "Leave" } == 1 do
  Player:ModifyStat("money", -10)
  bought = bought + 1
  if bought == 6 then
    error("x") -- fails
  end
end""",
    "a second visit": """
local visits = Game:Get("visits", 0)
Game:Set("visits", visits + 1)
Game:Start("a")
Game:Choose{ "Again" }
if visits == 12 then
  error("x") -- fails
elseif Game:Get("met") then
  print(Game:Get("friend").name)
end
Game:Set("met", true)
Game:Set("friend", { name = "Cook" })""",
    "draws that seldom come": """
if math.random(1000000) == 31337 then
  error("x") -- fails
elseif math.random() < 1e-9 then
  error("y") -- fails
elseif math.random(6) + math.random(6) == 12 and math.random(-5, 500) > 499 then
  error("z") -- fails
end""",
    "a draw that cannot come": """
if math.random(100) > 100 then
  print(1) -- dead
end""",
    "a prompt": """
local word = Game:Ask("The password?", "none")
if word == "sword, fish" then
  error("x") -- fails
elseif #word < 3 then
  print(("a"):rep(tonumber(word)) .. nil) -- fails
end""",
    "a list too short for the dice": """
local weather = { "Rain", "Fog", "Sun", "Hail" }
print("Today: " .. weather[math.random(5)]) -- fails""",
    "an endless loop": """
if Game:Choose{ "A", "B" } == 2 then
  while true do end -- fails
end""",
    "a person whom the scene makes": """
local guest = People:create{ name = "Guest" }
print(Knowledge:has("knots", guest), guest:GetStat("nerve"))""",
}


@pytest.mark.parametrize("name", SCENES)
def test_scene(table, name):
    assert_as_marked(table, {"Scenes/a.lua": SCENES[name]}, seconds=1.5)
