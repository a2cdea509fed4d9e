"""What `explore` finds. Each scene marks the lines that fail with `-- fails`, and the dead ones with `-- dead`."""

import shlex
import shutil
from contextlib import redirect_stderr, redirect_stdout
from io import BytesIO, TextIOWrapper
from pathlib import Path
from unittest.mock import patch

import pytest
from harness import ROOT, Ran
from tutelage import ScriptError
from tutelage.cli import main
from tutelage.game.engine import Setup
from tutelage.tools.explore.exploring import explore

WORLD = {
    "rooms": [{"id": "deck", "exits": {"down": "hold"}}, {"id": "hold", "exits": {"up": "deck"}}],
    "things": [
        {"id": "chest", "kind": "container", "in": "hold", "openable": True, "locked": True, "key": "key"},
        {"id": "key", "in": "deck", "portable": True},
        {"id": "mutiny", "kind": "supposition"},
        {"id": "leak", "kind": "fact"},
    ],
}
GROWTH = {
    "paced": {"nodes": ["rigging"]},
    "influences": [{"id": "islander", "kind": "culture", "affinity": {"rigging": 40}}],
    "guilds": [{"id": "riggers", "skills": ["rigging"], "tiers": [{"upTo": 50}, {"upTo": 90, "fee": 30}]}],
}


def places(report, code):
    return {(Path(found.file).name, found.line) for found in report.findings if found.code == code}


def marked(files, mark):
    lines = ((Path(name).name, n, line) for name, text in files.items() for n, line in enumerate(text.split("\n"), 1))
    return {(name, n) for name, n, line in lines if line.endswith(f"-- {mark}")}


def run_here(words):
    """The command, without the cost of a process."""
    out, err = (TextIOWrapper(BytesIO(), write_through=True) for _ in range(2))
    with (
        patch("sys.argv", words),
        patch("tutelage.cli.watchdog.watch"),
        patch("tutelage.cli.gc"),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    return Ran(ended.value.code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def assert_reproduces(finding):
    words = shlex.split(finding.extra["reproduce"])
    ran = run_here(words)
    assert words[0] == "tutelage" and ran.status == 1
    assert f"{Path(finding.file).name}:{finding.line}: " in ran.err


def assert_as_marked(table, files, **options):
    table.mod("ship", {"World/ship.ulworld": WORLD, "Growth/ship.ulgrowth": GROWTH, **files})
    report = explore(Setup(mods=[table.mods]), **options)
    errors = [found for found in report.findings if found.severity == "error"]
    assert {(Path(found.file).name, found.line) for found in errors} == marked(files, "fails")
    assert places(report, "unreached") == marked(files, "dead")
    assert report.exhausted == report.scenes
    for error in errors:
        assert_reproduces(error)
    return report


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
    assert_as_marked(table, scenes, seconds=120)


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
  if Actor then -- dead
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
if visits == 12 then
  error("x") -- fails
elseif Game:Get("met") then
  print(Game:Get("friend").name)
end
Game:Set("met", true)
Game:Set("friend", { name = "Cook" })""",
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
    assert_as_marked(table, {"Scenes/a.lua": SCENES[name]}, seconds=60)


def test_what_one_scene_leaves_is_tried_in_another(table):
    files = {
        "Scenes/a.lua": 'local cargo = Game:Get("cargo")\nif cargo then\n  print(cargo.tons + 1) -- fails\nend',
        "Scenes/b.lua": 'Game:Set("cargo", Game:Choose{ "A", "B" } == 1 and { tons = 1 } or { kilos = 1 })',
    }
    assert_as_marked(table, files)


def test_it_follows_a_scene_into_the_next_and_into_handlers_and_libraries(table):
    files = {
        "Scenes/a.lua": 'if Game:Choose{ "A", "B" } == 2 then Game:Start("b", "cook") end',
        "Scenes/b.lua": 'if #Actor.name == 4 then\n  require("help")(Game:Choose{ "A", "B" })\nend',
        "Lib/help.lua": 'return function(n)\n  Events:emit("bell")\n  assert(n == 1) -- fails\nend',
        "Scripts/s.lua": 'Events:on("ship", "bell", function()\n  assert(not Knowledge:has("knots")) -- fails\nend)',
    }
    assert_as_marked(table, files)


def test_scenes_that_start_each_other_for_ever_fail(table):
    table.mod("ship", {"Scenes/a.lua": 'Game:Start("a")'})
    [found] = explore(Setup(mods=[table.mods])).findings
    assert found.code == "limit"
    assert_reproduces(found)


def test_the_command_has_only_the_facts_that_matter(table):
    scene = 'if Knowledge:has("rigging") then print(1) end\nif Knowledge:has("knots", 70) then\n  error() -- fails\nend'
    [found] = assert_as_marked(table, {"Scenes/a.lua": scene}).findings
    assert found.extra["reproduce"].endswith(" --given knowledge:knots=70")


def test_odd_names_stay_text_in_the_command(table):
    key = "a'; touch hit; '$(touch hit)`x`=@%\\27\\n"
    scene = f'if Game:Get("{key}") == "{key}" then\n  error("x") -- fails\nend\nGame:Set("{key}", "{key}")'
    [found] = assert_as_marked(table, {"Scenes/it's $HOME; ok.lua": scene}).findings
    assert found.extra["reproduce"].isprintable()
    assert shlex.join(shlex.split(found.extra["reproduce"])) == found.extra["reproduce"]


def test_a_game_that_opens_with_a_scene(table):
    files = {
        "Scripts/s.lua": 'Events:on("ship", "newGame", function() Game:Start("intro") end)',
        "Scenes/intro.lua": 'Game:Choose{ "A", "B" }',
        "Scenes/a.lua": 'if Game:Choose{ "A", "B" } == 2 then\n  error("x") -- fails\nend',
    }
    assert_as_marked(table, files)


def test_from_a_save_which_stays_as_it_is(table):
    scene = 'if Game:Get("flag") then\n  error("x") -- fails\nend'
    table.mod("ship", {"Scenes/flag.lua": 'Game:Set("fl" .. "ag", {})', "Scenes/wait.lua": 'Game:Choose{ "A" }'})
    game = table.game()
    game.run("flag"), game.run("wait"), game.save(table.save)
    before = table.save.read_bytes()
    [found] = assert_as_marked(table, {"Scenes/a.lua": scene}, scene="a", load=table.save).findings
    assert "--load" in found.extra["reproduce"] and table.save.read_bytes() == before


def test_a_loose_file(table):
    file = table.home / "loose.lua"
    file.write_text('if Knowledge:has("anatomy") then error("x") end')
    [found] = explore(Setup(mods=[table.mods]), str(file)).findings
    assert_reproduces(found)


def test_a_scene_that_loops_is_not_called_exhausted_and_its_failure_is_still_found(table):
    scene = """while Game:Choose{ "Again", "More", "Leave" } < 3 do
  if Player:ModifyStat("money", 1) == 9 and Game:Choose{ "A", "B" } == 2 then error("x") end
end"""
    table.mod("ship", {"Scenes/hub.lua": scene, "Scenes/z.lua": "error('y')"})
    report = explore(Setup(mods=[table.mods]), seconds=1)
    assert places(report, "not-exhausted") == {("hub.lua", 1)}
    assert places(report, "script-error") == {("hub.lua", 2), ("z.lua", 1)}


def test_a_scene_that_loops_does_not_keep_guesses_from_their_turn(table):
    loop = 'while Game:Choose{ "Again", "Leave" } == 1 do Player:ModifyStat("money", 1) end\n'
    dice = 'if math.random(4) == 1 then\n  error("x")\nelseif math.random(4) == 1 then\n  error("y")\nend'
    table.mod("ship", {"Scenes/a.lua": loop + dice, "Scenes/b.lua": dice})
    report = explore(Setup(mods=[table.mods]), seconds=1)
    assert places(report, "script-error") == {("a.lua", 3), ("a.lua", 5), ("b.lua", 2), ("b.lua", 4)}


def test_it_follows_new_lines_through_a_scene_too_large_to_exhaust(table):
    lock = "".join(f'Log = Log .. Game:Choose{{ "A", "B", "C" }}\nif Log == "{"3" * n}" then\n' for n in range(1, 21))
    rest = 'for _ = 1, 30 do Log = Log .. Game:Choose{ "A", "B" } end'
    table.mod("ship", {"Scenes/a.lua": f'Log = ""\n{lock}error("x")\n{"end " * 20}\n{rest}'})
    report = explore(Setup(mods=[table.mods]), seconds=1)
    assert places(report, "script-error") == {("a.lua", 42)} and report.exhausted == 0


def test_a_run_that_outlasts_the_budget_is_no_failure(table):
    table.mod("ship", {"Scenes/a.lua": "print(1)\nwhile true do Game:Wait(0) end\nprint(2)"})
    [found] = explore(Setup(mods=[table.mods]), seconds=0.1).findings
    assert (found.severity, found.code, found.line) == ("warning", "not-exhausted", 2)


def test_a_long_computation_hides_lines_and_it_says_so(table):
    table.mod("ship", {"Scenes/a.lua": "for _ = 1, 3e7 do end\nprint(1)"})
    assert [found.code for found in explore(Setup(mods=[table.mods]), seconds=60).findings] == ["not-traced"]


def test_a_broken_mod_gives_findings(table):
    table.mod("ship", {"Scenes/a.lua": "print(1)\nif then", "Stats/bad.ulstat": "{"})
    found = {(Path(item["file"]).name, item["severity"]) for item in table.cli("explore", "--json", status=1).items}
    assert found == {("a.lua", "error"), ("bad.ulstat", "error")}


def test_an_unknown_scene_is_refused_with_the_nearest(table):
    with pytest.raises(ScriptError, match="ul_finals"):
        explore(Setup(mods=[table.mods]), "ul_final")


def test_it_finds_nothing_in_the_bundled_mods():
    report = explore(Setup(), seconds=120)
    assert report.findings == [] and report.exhausted == report.scenes > 10


PLANTED = [
    ("ul_Base/Scenes/ul_finals.lua", "marks = marks + 2", "marks = marks + bonus", "script-error"),
    ("ynl_Nightlife/Scenes/ynl_door_test.lua", '"And he leaves,', 'man.name .. "', "script-error"),
    ("ul_Mystery/Scenes/ul_slipway.lua", 'establish("ul_key_was_hidden")', "establish(Hidden)", "script-error"),
    ("ul_Guilds/Scenes/ul_ferry_bell.lua", "Game:Wait(10)", "Game:Wait(hours)", "script-error"),
    ("ynl_Nightlife/Scenes/ynl_critic.lua", "if stars >= 4 then", "if stars >= 6 then", "unreached"),
    ("ynl_Nightlife/Scenes/ynl_bar.lua", 'has("ynl_mixology", 50)', 'has("ynl_mixology", 101)', "unreached"),
]


@pytest.mark.parametrize("file, right, wrong, code", PLANTED)
def test_a_mistake_planted_in_a_bundled_mod(tmp_path, file, right, wrong, code):
    mod = file.partition("/")[0]
    shutil.copytree(ROOT / "mods" / mod, tmp_path / mod)
    text = (tmp_path / file).read_text()
    (tmp_path / file).write_text(text.replace(right, wrong, 1))
    line = text[: text.index(right)].count("\n") + 1
    [found] = explore(Setup(mods=[tmp_path / mod]), Path(file).stem, seconds=120).findings
    assert (found.code, found.line) == (code, line + (code == "unreached"))
    if found.severity == "error":
        assert_reproduces(found)


@pytest.mark.parametrize(
    "fact, cause",
    [
        ("knowlege:knots=3", "Did you mean 'knowledge'"),
        ("knowledge:knot=3", "Did you mean 'knots'"),
        ("knowledge:knots=300", "<= 100"),
        ("knowledge:knots@nobody=3", "nobody"),
        ("knowledge:knots", "KIND:ID=VALUE"),
        ('job=["sailor",9]', "rank 9"),
        ("variable:key=1", "@MOD"),
    ],
)
def test_a_wrong_given_names_its_cause(table, fact, cause):
    ran = run_here(["tutelage", "run", "-e", "print(1)", "--mods", str(table.mods), "--given", fact])
    assert ran.status == 1 and cause in ran.err and not ran.out


def test_a_given_start_is_never_saved(table):
    table.cli("run", "-e", "print(1)", "--given", "hour=9", "--save", table.save, status=2)
    assert not table.save.exists()
