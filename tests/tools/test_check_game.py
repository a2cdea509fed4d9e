"""`check` on a whole game: pictures, prompts, mods' own kinds, panels, settings, storylets and relations."""

from pathlib import Path

import pytest
from tutelage.game.engine import Setup
from tutelage.tools.check.check import check

GAME = {
    "mod.json": {
        "game": {"title": "Ship", "start": "intro", "theme": {"image": "quay.png"}},
        "settings": [{"id": "fog", "default": 0.5, "min": 0, "max": 1}],
    },
    "Assets/quay.png": b"png",
    "Assets/sea.ogg": b"ogg",
    "Stats/r.ulstat": {"relations": [{"id": "liking", "name": "Liking"}]},
    "People/p.ulpeople": {"people": [{"id": "mate", "portrait": {"default": "quay.png"}}]},
    "Scripts/kinds.lua": """
Conditions:define("ship", "WEATHER", function(it) return Game:Get("sky") == it.IS, "Not now." end)
Effects:define("ship", "EXAM", function(_, who) Qualifications:grant("ship/ticket", who) end)
Panels:define("ship", "log", "Log", function() return { { title = "Fog", value = Settings:get("fog") } } end)""",
    "Actions/walk.lua": 'return { CONDITIONS = { { TYPE = "WEATHER", IS = "fog" } }, EFFECTS = { { EXAM = true } } }',
    "Storylets/s.lua": 'return { SCENE = "aside", ON = { "choice:ship/deck" }, TEXT = "Look up" }',
    "Scenes/aside.lua": "return 1",
    "Scenes/intro.lua": """
local armed = Game:Visits() > 1 and Game:Visits("aside") > 0
Game:Show{ background = "quay.png", music = "ship/sea.ogg", shake = "hard" }
Game:Show{ background = false }
Game:Say({ name = "A gull", portrait = "quay.png" }, "", "Kyow.", { sound = "sea.ogg" })
Game:Narrate(Game:Vary{ "Hello.", armed and "Again.", false, { 1 }, MODE = "stop" })
Player:SetName(Game:Ask("Name?", "Ann"))
Game:Choose{ "Stay", false, nil, armed and "Fight", { TEXT = "Once", ONCE = true }, ID = "deck" }
Game:Choose{ "Stay", false, { TEXT = "Go", CONDITIONS = { { TYPE = "WEATHER", IS = "fog" } } } }
print(Game:Call("aside", "mate"), Mods:has("absent"), Mods:version("absent"), Mods:get("absent", "key", 1))
print(Settings:get("ship/fog"), Panels:get("log"), Storylets:why("s"), Player:GetRelation("liking", "mate"))
Game:Narrate(Game:Text({ "{n} coin", "{n} coins" }, { n = 3 }))
Events:emit("bell", 1, 2, 3, 4)
Game:End{ Title = "The end" }""",
}


def found(table, files):
    table.mod("ship", {**GAME, **files})
    return [(Path(each.file).name, each.severity, each.code) for each in check(Setup(mods=[table.mods]))]


def test_a_sound_game_has_no_findings(table):
    assert found(table, {}) == []


@pytest.mark.parametrize(
    ("code", "severity", "expected"),
    [
        ('Game:Show{ background = "quai.png" }', "error", "unknown-id"),
        ('Game:Show{ music = "quay.png" }', "error", "wrong-value"),
        ('Game:Narrate("a", { sound = "sea.ogg" }) Game:Narrate("a", { sound = "gull.ogg" })', "error", "unknown-id"),
        ('Game:Say({ name = "Gull", portrait = "gull.png" }, "", "a")', "error", "unknown-id"),
        ('Game:Call("asid")', "error", "unknown-id"),
        ('Settings:get("fgo")', "error", "unknown-id"),
        ('Player:GetRelation("likng", "mate")', "error", "unknown-id"),
        ('Game:Choose{ false, { TEXT = "a", ONCEE = true }, ID = "x" }', "warning", "unknown-key"),
        ('Game:Choose{ nil, { TEXT = "a", CONDITIONS = { { TYPE = "WETHER" } } } }', "error", "wrong-value"),
        ("Game:Day(1)", "warning", "extra-argument"),
        ('Game:Set("a", 1) Game:Set("a", 1, 2)', "warning", "extra-argument"),
        ('Player:ModifyStat("nerve", 1, Actor)', "warning", "extra-argument"),
    ],
)
def test_a_mistake_in_a_call(table, code, severity, expected):
    assert found(table, {"Scenes/a.lua": code}) == [("a.lua", severity, expected)]


@pytest.mark.parametrize(
    ("file", "content"),
    [
        ("Actions/a.lua", 'return { EFFECTS = { { KNOWLEDGE = "knotts" } } }'),
        ("Jobs/a.lua", 'return { LEARNS = { "knotts" }, RANKS = { { NAME = "Hand" } } }'),
        ("Storylets/a.lua", 'return { SCENE = "aside", ON = { "action:wlak" } }'),
        ("People/a.ulpeople", {"people": [{"id": "boy", "portrait": "boy.png"}]}),
        ("mod.json", {**GAME["mod.json"], "game": {"start": "intor"}}),
    ],
)
def test_a_misspelt_id_in_a_definition_is_an_error(table, file, content):
    assert found(table, {file: content}) == [(Path(file).name, "error", "unknown-id")]


def test_it_is_a_warning_if_a_mod_that_is_off_may_define_it(table):
    action = 'return { EFFECTS = { { KNOWLEDGE = "sailing" } } }'
    files = {"mod.json": {**GAME["mod.json"], "after": ["absent"]}, "Actions/a.lua": action}
    assert found(table, files) == [("a.lua", "warning", "unknown-id")]
