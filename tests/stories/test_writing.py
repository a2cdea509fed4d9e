"""Gaps and ONCE in a menu, Visits, Vary and Call."""

import pytest
from harness import lines
from hypothesis import given
from hypothesis import strategies as st
from tutelage import Game, LimitError, ScriptError

ASKING = 'print(Game:Choose{ { TEXT = "Ask", ONCE = true }, "Leave" })'


def places(game):
    return [option.n for option in game.choice.options]


@pytest.mark.parametrize(
    "menu",
    [
        'local menu = { "a", false, "c" }',
        'local menu = { "a", nil, { TEXT = "c" }, nil }',
        'local menu = {} menu[3] = "c" menu[1] = "a"',
        'local menu = { ID = "m", [1] = "a", [3] = "c" }',
        "local menu = KEPT",
    ],
)
def test_gaps_are_left_out_and_the_rest_keep_their_places(table, menu):
    table.mod("m", {"Scripts/k.lua": 'KEPT = { "a", false, "c" }', "Scenes/s.lua": menu + " print(Game:Choose(menu))"})
    game = table.game()
    game.run("s")
    game = table.reopen(game)
    assert places(game) == [1, 3] and not game.choose(2).ok and lines(game.choose(3)) == ["3 c"]


def test_a_menu_of_nothing_but_gaps_gives_nil(table):
    assert table.transcript("print(Game:Choose{ false, nil })") == ["nil"]


def test_a_wrong_option_is_named_by_its_place_as_written(table):
    with pytest.raises(ScriptError, match=r"code:1: Game:Choose: .*\[3\]"):
        table.transcript('Game:Choose{ "a", false, { ID = "x" } }')


def test_once_is_by_scene_and_outlasts_edits_but_not_undo(table):
    table.mod("m", {"Scenes/s.lua": ASKING + ASKING, "Scenes/other.lua": ASKING})
    game = table.game()
    game.run("s")
    game.choose(1)
    assert places(game) == [2] and game.undo() and places(game) == [1, 2]
    game.choose(1)
    table.mod("m", {"Scenes/s.lua": "\n\n" + ASKING + ASKING})
    game = table.reopen(game)
    assert places(game) == [2] and game.choose(2).ok and game.warnings == []
    game.run("other")
    assert places(game) == [1, 2]


def test_visits_and_once_follow_a_renamed_scene(table):
    table.mod("m", {"Scenes/old.lua": ASKING})
    game = table.game()
    game.run("old")
    game.choose(1)
    (table.mods / "m/Scenes/old.lua").unlink()
    table.mod("m", {"mod.json": {"renamed": {"scenes": {"old": "new"}}}, "Scenes/new.lua": ASKING})
    game = table.reopen(game)
    game.run("new")
    assert places(game) == [2] and game.stage.visits("new") == 2


def test_a_scene_that_is_rebuilt_or_fails_is_not_counted(table):
    table.mod("m", {"Scenes/s.lua": 'Game:Choose{ "a" } print(Game:Visits())', "Scenes/bad.lua": "error('x')"})
    game = table.game()
    game.run("s")
    game = table.reopen(table.reopen(game))
    assert lines(game.choose(1)) == ["1"]
    with pytest.raises(ScriptError):
        game.run("bad")
    assert game.stage.visits("bad") == 0


@pytest.mark.parametrize(
    ("mode", "given"), [("", "abcabca"), ('MODE = "cycle"', "abcabca"), ('MODE = "stop"', "abccccc")]
)
def test_vary(table, mode, given):
    assert "".join(table.transcript(f'for _ = 1, 7 do print(Game:Vary{{ "a", false, "b", "c", {mode} }}) end')) == given


def test_a_shuffle_deals_all_before_any_repeats_and_leaves_luck_alone(table):
    *dealt, luck = table.transcript(
        'for _ = 1, 200 do print(Game:Vary{ 1, 2, 3, 4, MODE = "shuffle" }) end print(math.random())'
    )
    rounds = ["".join(dealt[start : start + 4]) for start in range(0, 200, 4)]
    assert {"".join(sorted(each)) for each in rounds} == {"1234"} and len(set(rounds)) > 12
    assert all(map(str.__ne__, dealt, dealt[1:])) and [luck] == table.transcript("print(math.random())")


def test_a_list_keeps_its_place_though_its_texts_are_computed_or_its_file_is_edited(table):
    scene = """print(Game:Vary{
          "a" .. Game:Visits(),
          "b" .. Game:Visits(), "c" })
        print(Game:Vary{ "x", "y", "z" })
        print(Game:Vary{ "x", "y", "z" })
        print(Game:Vary{ ID = "named", "one", "two", "thre" })"""
    table.mod("m", {"Scenes/s.lua": scene})
    game = table.game()
    assert lines(game.run("s")) + lines(game.run("s")) == ["a1", "x", "x", "one", "b2", "y", "y", "two"]
    table.mod("m", {"Scenes/s.lua": "-- edited\n" + scene.replace("thre", "three").replace("\n", "\r\n")})
    assert lines(table.reopen(game).run("s")) == ["c", "z", "z", "three"]


def test_lists_that_pass_through_one_function_are_told_apart(table):
    code = """local function vary(list) return Game:Vary(list) end
        for _ = 1, 2 do print(vary{ "a", "b" }, vary{ "x", "y" }) end"""
    assert table.transcript(code) == ["a x", "b y"]


def test_vary_from_python_and_with_a_wrong_mode(table):
    game = table.game()
    assert [game.stage.vary(["a", "b"], "stop") for _ in range(3)] == ["a", "b", "b"]
    with pytest.raises(ScriptError, match=r"code:1: Game:Vary: 'MODE' must be one of cycle, stop, shuffle"):
        game.run_code('Game:Vary{ "a", MODE = "once" }')


def test_a_called_scene_has_its_own_mod_and_globals(table):
    called = """seen = "inner" Game:Set("who", "other") print(Actor.id, Game:Visits())
        local n = Game:Choose{ "No", "Yes" } return n, nil, Actor.id"""
    table.mod("other", {"Scenes/ask.lua": called})
    caller = """seen = "outer" print(Game:Call("ask")) print(Game:Call("other/ask", Player))
        print(seen, Game:Get("who"), Actor.id, Game:Visits())"""
    table.mod("m", {"Scenes/s.lua": caller})
    game = table.game()
    assert lines(game.run("s", "cook")) == ["cook 1"]
    assert lines(game.choose(2)) == ["2 nil cook", "player 2"]
    assert lines(table.reopen(game).choose(1)) == ["1 nil player", "outer nil cook 1"]


def test_a_called_scene_fails_at_its_own_line(table):
    scene = 'print(select(2, pcall(Game.Call, Game, "bad")), Game:Visits())'
    table.mod("m", {"Scenes/s.lua": scene + scene, "Scenes/bad.lua": "\nerror('no')"})
    assert lines(table.game().run("s")) == ["m/Scenes/bad.lua:2: no 1"] * 2


def test_scenes_that_call_each_other_for_ever_are_stopped(table):
    table.mod("m", {"Scenes/s.lua": 'return Game:Call("s")'})
    with pytest.raises(LimitError, match="more than 100 deep"):
        table.game().run("s")


def test_any_history_gives_the_same_with_saves_and_undos(table):
    hub = """while true do
          local n = Game:Choose{ ID = "hub", { TEXT = "Once", ONCE = true },
            Game:Visits("side") < 3 and "Side", "Name", "Stay" }
          if n == 2 then print(Game:Call("side")) elseif n == 3 then print(Game:Ask("Name?", "Robin")) end
          Game:Show{ last = n } print(Game:Vary{ "a", "b", "c", MODE = "shuffle" })
        end"""
    side = 'print(Game:Visits(), Game:Vary{ 1, 2 }) return Game:Choose{ { TEXT = "x", ONCE = true }, "y" }'
    storylet = 'return { SCENE = "side", ON = "choice:m/hub", TEXT = "Guest", ONCE = true }'
    table.mod("m", {"Scenes/hub.lua": hub, "Scenes/side.lua": side, "Storylets/guest.lua": storylet})

    @given(st.lists(st.tuples(st.integers(0, 4), st.sampled_from(["plain", "load", "undo"])), max_size=12))
    def agree(moves):
        straight, winding = table.game(), table.game()
        straight.run("hub"), winding.run("hub")
        for pick, way in moves:
            if way == "load":
                winding = Game.loads(winding.dumps(), table.mods)
            elif way == "undo":
                assert winding.choose((places(winding) or ["Kit"])[-1]).ok and winding.undo()
            answers = places(straight) or ["Ash", ""]
            answer = answers[pick % len(answers)]
            assert winding.choose(answer) == straight.choose(answer)
        assert winding.transcript == straight.transcript and winding.warnings == []

    agree()


def test_a_scene_goes_on_though_an_edit_shortens_a_list(table):
    scene = 'for _ = 1, 3 do Game:Narrate(Game:Vary{ "a", "b", "c" }) end Game:Choose{ "On" } print("end")'
    table.mod("m", {"Scenes/s.lua": scene})
    game = table.game()
    game.run("s")
    table.mod("m", {"Scenes/s.lua": scene.replace(', "c"', "")})
    game = table.reopen(game)
    assert lines(game.choose(1)) == ["end"] and game.warnings == []


def test_a_menu_that_comes_round_keeps_its_record_short(table):
    storylet = 'return { SCENE = "side", ON = "choice:m/hub", TEXT = "Guest" }'
    hub = 'while true do\nGame:Choose{ ID = "hub", "Stay" }\nend'
    side = 'Game:Narrate(Game:Vary{ "a", "b" })\nGame:Choose{ "Back" }'
    table.mod("m", {"Scenes/s.lua": 'Game:Call("hub")', "Scenes/hub.lua": hub, "Scenes/side.lua": side})
    table.mod("m", {"Storylets/guest.lua": storylet})
    game, sizes = table.game(), []
    game.run("s")
    for _ in range(2):
        for _ in range(400):
            assert game.choose("guest").ok and game.choose("Back").ok
        sizes.append(len(game.dumps()))
    assert sizes[1] < sizes[0] + 2000 and lines(table.reopen(game).choose("guest")) == ["a"]


@pytest.mark.parametrize(("call", "meant"), [('Choose{ "a", id = "m" }', "ID"), ('Vary{ "a", mode = "stop" }', "MODE")])
def test_a_miswritten_key_beside_a_list(table, call, meant):
    with pytest.raises(ScriptError, match=f"code:1: .*the list has the key .* Did you mean '{meant}'"):
        table.transcript(f"Game:{call}")
