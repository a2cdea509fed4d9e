"""Scenes: lines, choices, what follows, and a mod's variables."""

import pytest
from harness import lines
from tutelage import ScriptError

MENU = """print(Game:Choose {
  { TEXT = "Take the helm", CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "ticket", HIDES = true } } },
  { TEXT = "Splice", ID = "splice", CONDITIONS = { { TYPE = "KNOWLEDGE", KNOWLEDGE = "knots" } } },
  "Wait", { TEXT = "Go below", ID = "below" } })"""


def test_each_kind_of_line(table):
    code = """Game:Say(Actor, "Wary", "Who goes?") Game:Say("cook", nil, "Me.") Game:Narrate("Fog.")
        Game:Notify { Title = "Bell", Text = "Eight" } print(1, nil, 2.5)"""
    assert table.transcript(code) == ["Someone (Wary): Who goes?", "Cook: Me.", "Fog.", "Bell: Eight", "1 nil 2.5"]


@pytest.mark.parametrize(("answer", "told"), [(3, "3 Wait"), ("Wait", "3 Wait"), (4, "4 below"), ("below", "4 below")])
def test_options_keep_their_places_as_written(table, answer, told):
    game = table.game()
    options = game.run_code(MENU).choice.options
    assert [(o.n, o.id, o.why) for o in options] == [
        (2, "splice", "Needs Knots 25 (Basics)."),
        (3, "Wait", None),
        (4, "below", None),
    ]
    assert not any(game.choose(closed).ok for closed in (1, 2, "splice", 5, "Go below"))
    assert lines(game.choose(answer)) == [told] and game.choice is None


@pytest.mark.parametrize("options", ["", '{ TEXT = "x", CONDITIONS = { { TYPE = "JOB", JOB = "sailor" } } }'])
def test_with_no_option_open_there_is_no_choice(table, options):
    assert table.transcript(f"print((Game:Choose {{ {options} }}))") == ["nil"]


@pytest.mark.parametrize("wrapper", ["select(2, pcall(ask))", "coroutine.wrap(ask)()"])
def test_a_scene_may_choose_inside_pcall_and_coroutines(table, wrapper):
    game = table.game()
    game.run_code(f'local function ask() return Game:Choose {{ "port", "starboard" }} end print({wrapper})')
    assert lines(game.choose(2)) == ["2 starboard"]


def test_while_a_scene_waits_the_game_can_only_be_read(table):
    game = table.game()
    game.run_code('Knowledge:grant("knots", 9) Game:Choose { "on" }')
    assert game.knowledge.score("knots") == game.eval('return Knowledge:score("knots")') == 9
    assert not game.do("eat").ok and not game.wait(1).ok
    with pytest.raises(ScriptError):
        game.knowledge.grant("knots", 10)


def test_a_scene_that_fails_after_a_choice_changes_nothing(table):
    game = table.game()
    saved = game.dumps()
    game.run_code("""Knowledge:grant("knots", 60) Jobs:hire("sailor") Jobs:work() People:create { job = "sailor" }
        Game:Set("k", 1) Events:after(90, "bell") Game:Wait(50) math.random() Game:Choose { "on" } error("aground")""")
    with pytest.raises(ScriptError, match="code:2: aground"):
        game.choose(1)
    assert game.dumps() == saved


def test_started_scenes_follow_in_order_with_their_actors(table):
    table.mod("deck", {"Scenes/watch/dawn.lua": 'print("dawn", Actor.name)', "Scenes/dusk.lua": 'print("dusk")'})
    code = 'Game:Start("dawn", "cook") Game:Start("deck/dusk") Game:Start("deck/watch/dawn") print("first")'
    assert table.transcript(code) == ["first", "dawn Cook", "dusk", "dawn Someone"]


def test_a_last_part_that_two_mods_share_is_an_error(table):
    for mod in ("fore", "aft"):
        table.mod(mod, {"Scenes/dawn.lua": ""})
    with pytest.raises(ScriptError, match="aft/dawn, fore/dawn"):
        table.game().run("dawn")


def test_a_scene_queued_by_a_handler_ends_the_hosts_wait(table):
    script = 'Events:on("deck", "dayStarted", function(day) if day == 3 then Game:Start("storm") end end)'
    table.mod("deck", {"Scripts/storm.lua": script, "Scenes/storm.lua": "print(Game:Day(), Game:Hour())"})
    game = table.game()
    assert lines(game.wait(24 * 10)) == ["3 0"] and game.stage.day() == 3
    assert table.transcript("Game:Wait(24 * 10)") == ["10 8"]


def test_variables_are_copies_that_come_back_exactly_and_belong_to_a_mod(table):
    table.mod("deck", {"Scenes/peek.lua": 'print(Game:Get("log", "unset"))'})
    game = table.game()
    game.run_code("""local log = { [1] = "number", ["1"] = "text", [9] = 2.0, deep = { 3, false } }
        Game:Set("log", log) log[1] = "changed" Game:Get("log").deep[1] = 0 Game:Set("flag", false)""")
    game = table.reopen(game)
    code = 'local t = Game:Get("log") print(t[1], t["1"], t[9], t.deep[1], t.deep[2], Game:Get("flag", true))'
    assert table.transcript(code, game) == ["number text 2.0 3 false false"]
    assert lines(game.run("peek")) == ["unset"]


@pytest.mark.parametrize("value", ["print", "t", "0/0", "math.huge"])
def test_a_value_that_cannot_be_saved_is_named_by_its_path(table, value):
    with pytest.raises(ScriptError, match=r"crew\.mate"):
        table.game().run_code(f'local t = {{ crew = {{}} }} t.crew.mate = {value} Game:Set("k", t)')


def test_a_number_may_stand_for_text(table):
    game = table.game()
    step = game.run_code('Game:Notify { Title = "Bells", Text = 8 } print(type(select(2, Game:Choose { 5, 10 })))')
    assert lines(step) == ["Bells: 8"] and [option.id for option in step.choice.options] == ["5", "10"]
    assert lines(game.choose("10")) == ["string"]


def test_an_option_that_is_neither_text_nor_a_table(table):
    with pytest.raises(ScriptError, match="must be text, or a table of named keys, not true"):
        table.transcript('Game:Choose { true, "Wait" }')
