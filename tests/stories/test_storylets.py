"""Storylets: their occasions, who is cast, and which is drawn."""

from collections import Counter

import pytest
from harness import lines
from hypothesis import given
from hypothesis import strategies as st
from tutelage import LimitError, ModError, ScriptError

TOWN = {
    "World/town.ulworld": {"rooms": [{"id": "inn", "exits": {"out": "quay"}}, {"id": "quay"}]},
    "People/town.ulpeople": {
        "people": [
            {"id": "player", "location": "inn"},
            {"id": "ann", "location": "inn", "knowledge": {"knots": 40}},
            {"id": "bob", "location": "quay", "knowledge": {"knots": 40}},
            {"id": "cat", "location": "inn"},
        ]
    },
    "Actions/town.lua": """return { { ID = "nap", HOURS = 1 }, { ID = "walk", HOURS = 3, ONCE = true, EFFECTS = {
        { STAT = "nerve", AMOUNT = 1, TRIGGER = "DURATION" }, { STAT = "nerve", AMOUNT = 50 },
        { TRIGGER = "INTERRUPTED", RUN = function(_, hours) print("cut at", hours) end } } } }""",
    "Scenes/met.lua": 'print("met", Actor.id)',
    "Scenes/hub.lua": 'print(Game:Choose{ ID = "menu", "Leave" })',
}
KNOTS = '{ TYPE = "KNOWLEDGE", KNOWLEDGE = "knots" }'
NOBODY = "met $someone"


@pytest.fixture
def town(table):
    def game(*storylets, **files):
        written = ",\n".join(f'{{ ID = "s{n}", SCENE = "met", {each} }}' for n, each in enumerate(storylets, 1))
        table.mod("town", TOWN | {"Storylets/all.lua": f"return {{ {written} }}"} | files)
        return table.game()

    return game


def test_an_action_is_one_occasion_and_only_for_the_player(town):
    game = town('ON = "action:*", ACTOR = "ann"', 'ON = "action:nap", ACTOR = "bob", PRIORITY = 1')
    assert game.storylets.open("action:nap") == ["s1", "s2"]
    assert [lines(game.do("nap")), lines(game.do("walk")), lines(game.do("nap", person="cat"))] == [
        ["met bob"],
        ["met ann"],
        [],
    ]


def test_an_interrupted_action_keeps_what_it_has_earned_and_is_not_finished(town):
    late = 'CONDITIONS = { { TYPE = "TIME", FROM = 10 } }'
    game = town(f'ON = {{ "during:walk", "during:nap" }}, ONCE = true, {late}', 'ON = "action:walk", ACTOR = "ann"')
    heard = []
    for event in ("actionDone", "actionInterrupted"):
        game.on(event, lambda *args, event=event: heard.append((event, *args)))
    assert lines(game.do("walk")) == ["cut at 2", NOBODY]
    assert (game.stage.hour(), game.player.get_stat("nerve")) == (10, 2)
    assert lines(game.do("walk")) == ["met ann"] and not game.do("walk").ok
    assert heard == [("actionInterrupted", "walk", 2, "player"), ("actionDone", "walk", 3, "player")]


def test_going_into_a_room_is_an_occasion(town):
    game = town('ON = "room:quay", CAST = { { TYPE = "HERE" } }', 'ON = "room:inn"')
    assert lines(game.last) == []
    assert lines(game.run_code('World:move("cat", "quay") World:move("cat", "inn") World:go("out")'))[-1] == "met bob"
    assert game.undo() and game.storylets.list()[0].count == 0


def test_one_long_wait_meets_the_same_storylets_as_many_short_ones(town):
    def days(hours):
        game = town('ON = "event:dayStarted", CHANCE = 0.4, COOLDOWN = 30, CAST = { ' + KNOTS + " }")
        met = []
        while (left := 24 * 60 - game.stage.day() * 24 - game.stage.hour()) > 0:
            met += [(game.stage.day(), line) for line in lines(game.wait(min(hours, left)))]
        return met

    assert days(5) == days(1000) and 8 < len(days(1000)) < 28


def test_priority_then_chance_then_weight(town):
    game = town(
        'ON = "pool:p", PRIORITY = 1, CHANCE = 0.25',
        'ON = "pool:p", WEIGHT = 2',
        'ON = "pool:p"',
        'ON = "pool:p", PRIORITY = 9, WEIGHT = 0',
        'ON = "pool:p", PRIORITY = -1',
    )
    *drawn, luck = game.eval(
        'local ids = {} for n = 1, 800 do ids[n] = Storylets:draw("pool:p") end ids[801] = math.random() return ids'
    )
    counts = Counter(drawn)
    assert counts == pytest.approx({"s1": 200, "s2": 400, "s3": 200}, abs=45)
    assert {each.id: each.count for each in game.storylets.list() if each.count} == counts
    assert luck == town().eval("return math.random()")


@pytest.mark.parametrize("crowd", [0, 300])
def test_each_who_fits_is_as_likely_to_be_cast(town, crowd):
    game = town(f'ON = "pool:p", CAST = {{ {KNOTS} }}')
    game.knowledge.grant("knots", 50)
    for _ in range(crowd):
        game.people.create({"knowledge": {"knots": 24.9}})
    met = Counter(lines(game.run_code('for _ = 1, 300 do Storylets:draw("pool:p") end')))
    assert met == pytest.approx({"met ann": 150, "met bob": 150}, abs=30)


def test_asking_changes_nothing_and_says_why(town, table):
    game = town(
        f'ON = "pool:p", CONDITIONS = {{ {KNOTS} }}',
        'ON = "pool:p", CAST = { { TYPE = "STAT", STAT = "nerve", MIN = 1 } }',
        f'ON = "pool:p", ACTOR = "cat", CAST = {{ {KNOTS} }}',
        'ON = "pool:p", COOLDOWN = 5, CHANCE = 0.999',
    )
    before = game.dumps()
    assert game.storylets.open("pool:p") == ["s4"] and game.dumps() == before
    assert game.storylets.draw("pool:p") == "s4" and game.storylets.draw("pool:p") is None
    game.save(table.save)
    assert [item["why"] for item in table.cli("show", "storylets", "--load", table.save, "--json").items] == [
        "Needs Knots 25 (Basics).",
        "Nobody fits its CAST.",
        "cat does not fit its CAST: Needs Knots 25 (Basics).",
        "It can come again in 5 h.",
    ]


def test_what_has_come_is_kept_while_its_mod_is_off_and_follows_a_rename(town, table):
    game = town('ON = "pool:p", ONCE = true')
    game.storylets.draw("pool:p")
    game = table.reopen(game, disable=["town"])
    renamed = {"renamed": {"storylets": {"s1": "first"}}}
    storylet = 'return { ID = "first", SCENE = "met", ON = "pool:p", ONCE = true }'
    table.mod("town", {"mod.json": renamed, "Storylets/all.lua": storylet})
    assert "only once" in table.reopen(game).storylets.why("first")


def test_a_menu_offers_those_that_fit_its_actor(town, table):
    on = 'ON = "choice:town/menu", TEXT = "More"'
    game = town(f'{on}, ACTOR = "bob"', f"{on}, CAST = {{ {KNOTS} }}, ONCE = true", on)
    assert [option.id for option in game.run("hub", "cat").choice.options] == ["Leave", "s3"]
    game.leave()
    assert [option.n for option in game.run("hub", "ann").choice.options] == [1, 3, 4]
    assert lines(game.choose("s2")) == ["met ann"]
    game = table.reopen(game)
    assert [option.n for option in game.choice.options] == [1, 4] and lines(game.choose(1)) == ["1 Leave"]


def test_a_menu_goes_on_when_the_mods_that_join_it_change(town, table):
    def guest(name):
        storylet = f'return {{ ID = "{name}", SCENE = "{name}", ON = "choice:town/menu", TEXT = "Talk of {name}" }}'
        table.mod(name, {"Storylets/s.lua": storylet, f"Scenes/{name}.lua": f'Game:Choose{{ "On" }} print("{name}")'})

    guest("lamps")
    game = town()
    game.run("hub")
    game.choose("lamps")
    guest("bells")
    game = table.reopen(game)
    assert lines(game.choose(1)) == ["lamps"] and game.warnings == []
    game = table.reopen(game, disable=["lamps"])
    assert [option.id for option in game.choice.options] == ["Leave", "bells"]


def test_many_storylets_are_open_exactly_when_each_alone_is(town):
    ranges = [
        f'{{ TYPE = "STAT", STAT = "nerve", {each} }}' for each in ("MIN = 0.3", "MAX = 25", "MIN = 25, MAX = 40")
    ]
    scores = [f'{{ TYPE = "KNOWLEDGE", KNOWLEDGE = "{id}", SCORE = 25 }}' for id in ("knots", "heights", "ticket")]
    conditions = [*ranges, *scores, '{ TYPE = "TIME", FROM = 8, TO = 20 }']
    game = town(*(f'ON = "pool:p", CONDITIONS = {{ {one}, {other} }}' for one in conditions for other in conditions))
    edges = st.sampled_from([0, 0.3 - 1e-9, 24.9, 25, 25 + 1e-9, 40, 41])

    @given(edges, edges, st.integers(0, 23))
    def agree(nerve, knots, hours):
        game.player.set_stat("nerve", nerve)
        game.run_code(f'Knowledge:forget("knots") Knowledge:grant("knots", {knots}) Game:Wait({hours})')
        assert game.storylets.open("pool:p") == [each.id for each in game.storylets.list() if each.why is None]

    agree()


def test_a_broken_test_closes_only_its_own_storylet(town):
    game = town(
        'ON = "action:nap", CONDITIONS = { { TYPE = "LUA", TEST = function() error("no") end } }', 'ON = "action:nap"'
    )
    assert lines(game.do("nap")) == [NOBODY] and game.warnings[0].startswith("town/Storylets/all.lua:1: no")


def test_storylets_that_start_each_other_for_ever_are_stopped(town):
    game = town('ON = "action:nap"', **{"Scenes/met.lua": 'Actions:run("nap")'})
    with pytest.raises(LimitError, match="scenes follow each other"):
        game.do("nap")
    assert game.stage.hour() == 8 and game.do("walk").ok


@pytest.mark.parametrize(
    ("on", "warning"),
    [("action:wlak", "Did you mean 'walk'?"), ("room:qauy", "Did you mean 'quay'?"), ("choice:twon/menu", "'town'?")],
)
def test_an_occasion_that_names_nothing_is_placed(town, on, warning):
    [problem] = town('ON = "pool:p"', f'ON = {{ "pool:p", "{on}" }}, TEXT = "x"').warnings
    assert problem.startswith("town/Storylets/all.lua:2: ") and problem.endswith(warning)


@pytest.mark.parametrize(
    ("keys", "error"),
    [
        ('ON = "acton:walk"', "Did you mean 'action'"),
        ('ON = "action: walk"', "Did you mean 'action:walk'"),
        ('ON = "choice:menu", TEXT = "x"', "choice:Mod/name"),
        ('ON = "choice:town/menu"', "needs a TEXT"),
        ("ON = {}", "ON"),
    ],
)
def test_a_miswritten_storylet_is_an_error(town, keys, error):
    with pytest.raises(ModError, match=f"all.lua:1: .*{error}"):
        town(keys)


def test_a_miswritten_draw(town):
    game = town('ON = "pool:gossip"')
    assert game.storylets.draw("pool:gosip") is None and "Did you mean 'gossip'?" in game.warnings[0]
    with pytest.raises(ScriptError, match="'gossip' is not an occasion"):
        game.storylets.draw("gossip")


def test_check_finds_the_occasions_that_never_come(town, table):
    never = ["during:nap", "event:rnig", "pool:tested", "choice:town/manu", "choice:ship/menu"]
    come = ["during:*", "event:ring", "event:dayStarted", "pool:day1", "choice:town/menu", "choice:town/built"]
    scene = """Events:after(1, "ring") Storylets:draw("pool:day" .. Game:Day())
        local menu = { ID = "built", "a" } Game:Choose(menu)"""
    test = 'Test:case("t", function() Storylets:draw("pool:tested") end)'
    town(*(f'ON = "{on}", TEXT = "x"' for on in never + come), **{"Scenes/s.lua": scene, "Tests/t.lua": test})
    found = [each for each in table.cli("check", "--json", status=1).items if "town" in each["file"]]
    assert [(each["code"], each["line"]) for each in found] == [("no-occasion", line) for line in range(1, 6)]
    assert "Did you mean 'ring'?" in found[1]["message"]


def test_the_command_line_sets_and_names_a_storylet(town, table):
    town('ON = "pool:p", ONCE = true')
    assert table.cli("run", "-e", 'print(#Storylets:open("pool:p"))', "--given", "storylet:s1=1").lines == ["0"]
    assert "Did you mean 'pool:p'?" in table.cli("show", "storylets", "pool:pp", status=1).err
