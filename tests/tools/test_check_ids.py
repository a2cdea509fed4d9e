"""Every place in a definition where an id can stand: `check` passes the right id, and fails a misspelt one."""

import re
from pathlib import Path

import pytest
from tutelage import ModError
from tutelage.game.engine import Setup
from tutelage.tools.check.check import check

# Each id that is to be misspelt in its turn is written as <id>.
FILES = {
    "mod.json": """{ "requires": ["ul_Items", "ul_Quests", "ship"], "replaces": { "<ship/galley>": "<berth>" },
      "game": { "start": "<intro>", "stats": ["<nerve>"], "screens": ["<inventory>"],
                "theme": { "image": "<quay.png>" } } }""",
    "Assets/quay.png": "png",
    "Scenes/berth.lua": "return",
    "Scenes/intro.lua": """Qualifications:grant("ship/ticket") Events:emit("fogRose") Storylets:draw("pool:rumours")
      Game:Choose { ID = "gangway", { TEXT = "Tie up", CONDITIONS = { { TYPE = "ITEM", ITEM = "<rope>" } } } }
      Conditions:why { { TYPE = "QUEST", QUEST = "voyage", STAGE = "<aboard>" } }
      Effects:apply { { ITEM = "<rope>" } }""",
    "Scripts/goods.lua": """require("ul_Items/items"):define { ID = "rope" }
      require("ul_Quests/quests"):define { ID = "voyage", EFFECTS = { { ITEM = "<rope>" },
        { STAT = "<nerve>", AMOUNT = 1 } },
        STAGES = { { ID = "aboard", UNTIL = { { TYPE = "ITEM", ITEM = "<rope>" } } } } }
      Mods:declareId("wind", "westerly")
      Conditions:define("port", "WIND", print, nil, { ANY = "wind", FOR = "person" })""",
    "Stats/s.ulstat": '{ "relations": [{ "id": "trust" }] }',
    "Knowledge/k.ulknowledge": """{ "nodes": [
      { "id": "pilotage", "field": "<sea>", "requires": ["<knots>:10"], "teaches": { "<nerve>": 1 } },
      { "id": "daring", "field": "sea", "stat": "<nerve>" },
      { "id": "papers", "field": "sea", "qualification": "<ship/ticket>" },
      { "id": "<rigging>", "requires-": ["<knots>"],
        "requires+": ["<heights>"] } ] }""",
    "World/w.ulworld": """{ "rooms": [{ "id": "deck", "image": "<quay.png>", "exits": { "down": "<hold>" } },
        { "id": "hold" }],
      "groups": [{ "id": "cargo", "in": "<hold>" }, { "id": "fittings", "partOf": "<chest>" },
        { "id": "safes", "key": "<latchkey>" }],
      "things": [{ "id": "latchkey", "group": "<cargo>" }, { "id": "hinge", "partOf": "<chest>" },
        { "id": "chest", "kind": "container", "openable": true, "in": "<hold>", "key": "<latchkey>" },
        { "id": "leak", "kind": "fact" }, { "id": "mutiny", "kind": "supposition" }] }""",
    "Growth/g.ulgrowth": """{ "paced": { "fields": ["<sea>"], "nodes": ["<knots>"], "stats": ["<nerve>"] },
      "aptitudes": [{ "skill": "<knots>", "stats": { "<nerve>": 1 } }],
      "influences": [{ "id": "salty", "affinity": { "<knots>": 5 } }],
      "books": [{ "id": "almanac", "skill": "<knots>" }],
      "guilds": [{ "id": "pilots", "skills": ["<knots>"], "apply": "<intro>",
                   "tiers": [{ "stats": { "<nerve>": 1 }, "master": "<cook>" }] }],
      "foods": [{ "id": "biscuit", "nutrition": { "<nerve>": 1 } }],
      "diets": [{ "id": "rations", "foods": ["<biscuit>"], "cook": "<cook>" }] }""",
    "People/p.ulpeople": """{ "people": [{ "id": "mate", "location": "<deck>", "home": "<hold>", "job": "<sailor>",
      "aware": ["<mutiny>"], "established": ["<leak>"], "stats": { "<nerve>": 1 }, "knowledge": { "<knots>": 30 },
      "qualifications": ["<ship/ticket>"], "influences": ["<salty>"], "parents": ["<cook>"], "guilds": ["<pilots>"],
      "diet": "<rations>", "portrait": { "default": "<quay.png>" }, "relations": { "<trust>": { "<cook>": 5 } },
      "schedule": [{ "from": 1, "to": 2, "room": "<deck>" }] }, { "id": "boy", "portrait": "<quay.png>" }] }""",
    "Jobs/pilot.lua": """return { WHERE = "<deck>", REQUIRES = { "<knots>" }, LEARNS = { "<knots>" }, APPLY = "<intro>",
      RANKS = { { NAME = "Pilot", REQUIRES = { "<rigging>:5" } } } }""",
    "Jobs/patch.lua": """return { ID = "<sailor>", ["RANKS+"] = { { ID = "<Bosun>", PAY = 30 } } }""",
    "Actions/tested.lua": """return { CONDITIONS = {
      { TYPE = "STAT", STAT = "<nerve>", MIN = 1 }, { TYPE = "QUALIFICATION", QUALIFICATION = "<ship/ticket>" },
      { TYPE = "KNOWLEDGE", KNOWLEDGE = "<knots>" }, { TYPE = "JOB", JOB = "<sailor>" },
      { TYPE = "POTENTIAL", SKILL = "<knots>", MIN = 1 }, { TYPE = "AFFINITY", SKILL = "<knots>", MIN = 1 },
      { TYPE = "INFLUENCE", INFLUENCE = "<salty>" }, { TYPE = "GUILD", GUILD = "<pilots>" },
      { TYPE = "LESSON", GUILD = "<pilots>", SKILL = "<knots>" }, { TYPE = "BOOK", BOOK = "<almanac>" },
      { TYPE = "RELATION", RELATION = "<trust>", FROM = "<cook>", TO = "<mate>", MIN = 1 },
      { TYPE = "WORLD", KNOWN = "<chest>", SEEN = "<chest>", FAMILIAR = "<chest>", AWARE = "<mutiny>" },
      { TYPE = "WORLD", ESTABLISHED = "<leak>", CARRIES = "<chest>", AT = "<deck>" },
      { TYPE = "HERE", PERSON = "<cook>" }, { TYPE = "ITEM", ITEM = "<rope>" },
      { TYPE = "QUEST", QUEST = "<voyage>", IS = "<active>", STAGE = "<aboard>", REACHED = "<aboard>" },
      { TYPE = "WIND", ANY = { "<westerly>" }, FOR = "<cook>" } } }""",
    "Actions/haul.lua": """return { HOURS = 2, EFFECTS = {
      { SCENE = "<intro>", ACTOR = "<cook>" }, { STAT = "<nerve>", AMOUNT = 1 }, { QUALIFICATION = "<ship/ticket>" },
      { KNOWLEDGE = "<knots>" }, { TRAIN = "<knots>" }, { BOOST = "<knots>", AMOUNT = 1 }, { INFLUENCE = "<salty>" },
      { LESSON = "<knots>", GUILD = "<pilots>" }, { JOIN = "<pilots>" }, { ADVANCE = "<pilots>" },
      { READ = "<almanac>" }, { EAT = { "<biscuit>" }, COOK = "<cook>" }, { DINE = "<rations>" },
      { RELATION = "<trust>", FROM = "<cook>", TO = "<mate>", AMOUNT = 1 },
      { FAMILIARIZE = "<chest>" }, { SUPPOSE = "<mutiny>" }, { ESTABLISH = "<leak>" },
      { ITEM = "<rope>", CONDITIONS = { { TYPE = "QUEST", QUEST = "<voyage>" } } },
      { QUEST = "<voyage>", DO = "<advance>", STAGE = "<aboard>" } } }""",
    "Storylets/hail.lua": """return { SCENE = "<intro>", ACTOR = "<cook>", TEXT = "Hail",
      ON = { "action:<haul>", "during:<haul>", "room:<deck>", "event:<fogRose>", "event:<dayStarted>",
        "pool:<rumours>", "choice:<port>/<gangway>" },
      CONDITIONS = { { TYPE = "ITEM", ITEM = "<rope>" } } }""",
    "Storylets/cast.lua": """return { SCENE = "intro", ON = "room:<deck>", CAST = { { TYPE = "JOB", JOB = "<sailor>" },
      { TYPE = "ITEM", ITEM = "<rope>" } } }""",
}
MARKED = re.compile(r"<(.+?)>")
PLACES = [(file, found) for file, text in FILES.items() for found in MARKED.finditer(text)]


def findings(table, changed):
    table.mod("ship", {"Scenes/galley.lua": "return"})
    table.mod("port", {file: MARKED.sub(r"\1", text) for file, text in (FILES | changed).items()})
    return check(Setup(mods=[table.mods]))


def test_the_right_ids_pass(table):
    assert findings(table, {}) == []


@pytest.mark.parametrize(("file", "id"), PLACES, ids=[f"{file}-{id.start()}-{id[1]}" for file, id in PLACES])
def test_a_misspelt_id_is_an_error_at_its_line(table, file, id):
    before, wrong = FILES[file][: id.start()], id[1][:2] + id[1][1:]
    found = findings(table, {file: before + wrong + FILES[file][id.end() :]})
    errors = [each for each in found if each.severity == "error"]
    assert {Path(each.file).name for each in errors} == {Path(file).name}
    assert before.count("\n") + 1 in [each.line for each in errors if wrong in each.message]


def test_a_stage_of_another_quest_is_an_error_even_after_sound_calls_like_it(table):
    script = 'require("ul_Quests/quests"):define { ID = "refit", STAGES = { { ID = "docked" } } }'
    pairs = [("voyage", "aboard"), ("refit", "docked"), ("voyage", "docked")]
    scene = "\n".join(f'Effects:apply {{ {{ QUEST = "{quest}", STAGE = "{stage}" }} }}' for quest, stage in pairs)
    [found] = findings(table, {"Scripts/refit.lua": script, "Scenes/berth.lua": scene})
    assert found.line == 3 and "the voyage stage 'docked'" in found.message


def test_computed_ids_and_other_data_under_the_same_keys_are_left_alone(table):
    scene = """local id = Game:Get("id")
    Effects:apply { { ITEM = id }, { QUEST = id, STAGE = "anywhere" } }
    return { EFFECTS = { { STAT = "luck", COLOUR = "red" } } }"""
    assert findings(table, {"Scenes/berth.lua": scene}) == []


@pytest.mark.parametrize(("manifest", "severity"), [({}, "error"), ({"after": ["absent"]}, "warning")])
def test_an_item_is_unknown_though_no_mod_defines_any(table, manifest, severity):
    action = 'return { EFFECTS = { { ITEM = "rope" }, { QUALIFICATION = "ship/ticket" } } }'
    table.mod("port", {"mod.json": {"requires": ["ul_Items"], **manifest}, "Actions/a.lua": action})
    assert [(each.severity, each.code) for each in check(Setup(mods=[table.mods]))] == [(severity, "unknown-id")]


def test_a_comment_keeps_a_near_miss_that_the_host_raises(table):
    storylet = 'return { SCENE = "intro", ON = "event:fogRoses" } -- tutelage: ignore no-occasion'
    assert findings(table, {"Storylets/cast.lua": storylet}) == []


def test_an_id_of_the_engines_own_kinds_cannot_be_declared(table):
    table.mod("port", {"Scripts/a.lua": 'Mods:declareId("node", "sailing")'})
    with pytest.raises(ModError, match=r"port/Scripts/a\.lua:1: .*one of the engine's kinds"):
        table.game()


def test_an_item_that_a_scene_defines_is_known(table):
    scene = 'require("ul_Items/items"):define { ID = "tar" } Effects:apply { { ITEM = "tar" } }'
    assert findings(table, {"Scenes/berth.lua": scene}) == []
    assert "Gained: tar" in table.transcript(scene)
