"""Handlers, their order and lifetimes, and timers."""

import pytest
from harness import lines, state
from tutelage import Limits, ScriptError


def scripted(table, script, **options):
    table.mod("ship", {"Scripts/a.lua": script})
    return table.game(**options)


@pytest.mark.parametrize(
    "event, cause, heard",
    [
        ("knowledgeChanged", "Knowledge:grant('knots', 10) Knowledge:grant('knots', 30)", ["knots 30 player 10"]),
        ("statChanged", "People:get('cook'):ModifyStat('nerve', 2.0) Player:SetStat('nerve', 0)", ["nerve 2 cook"]),
        ("qualificationGained", "for _ = 1, 2 do Qualifications:grant('ship/ticket') end", ["ship/ticket player"]),
        (
            "qualificationLost",
            "Qualifications:grant('ship/ticket', 'cook') Qualifications:revoke('ship/ticket', 'cook')",
            ["ship/ticket cook"],
        ),
        (
            "jobChanged",
            "Knowledge:grant('knots', 25) Jobs:hire('sailor') Jobs:quit()",
            ["sailor 1 player", "nil 0 player"],
        ),
        ("actionDone", "Actions:run('study', { hours = 2, target = 'knots' })", ["study 2 player"]),
        ("shiftWorked", "Knowledge:grant('knots', 25) Jobs:hire('sailor') Jobs:work()", ["sailor 8 player"]),
        ("dayStarted", "Game:Wait(40)", ["1", "2"]),
    ],
)
def test_the_engines_events_and_their_arguments(table, event, cause, heard):
    step = scripted(table, f"Events:on('ship', '{event}', print)").run_code(cause)
    assert [line.text.replace("\t", " ") for line in step.output if line.type == "print"] == heard


def test_new_game_and_game_loaded(table):
    game = scripted(
        table, "for _, e in ipairs{'newGame', 'gameLoaded'} do Events:on('s', e, function() print(e) end) end"
    )
    assert (lines(game.last), lines(table.reopen(game).last)) == (["newGame"], ["gameLoaded"])


def test_handlers_run_in_order_before_the_call_returns_and_their_events_wait(table):
    game = scripted(
        table,
        """Events:on("s", "statChanged", function() Events:emit("later") print("first", Player:GetStat("nerve")) end)
        Events:on("s", "later", function() print("later") end)
        Events:on("s", "statChanged", function() print("second") end)""",
    )
    assert table.transcript("Player:SetStat('nerve', 4) print('back')", game) == ["first 4", "second", "later", "back"]


def test_adding_or_removing_a_handler_takes_effect_from_the_next_event(table):
    assert table.transcript("""local function old(n) print("old", n) end
      Events:on("s", "e", function(n)
        if n == 1 then Events:off("s", "e", old) Events:on("s", "e", function(n) print("new", n) end) end
      end)
      Events:on("s", "e", old)
      Events:emit("e", 1) Events:emit("e", 2)""") == ["old 1", "new 2"]


def test_off_without_a_function_removes_all_of_that_labels(table):
    assert table.transcript("""
      for _, label in ipairs{ "a", "b", "a" } do Events:on(label, "e", function() print(label) end) end
      Events:emit("e") Events:off("a", "e") Events:emit("e")""") == ["a", "b", "a", "b"]


def test_each_handler_gets_its_own_copy_of_the_arguments(table):
    assert (
        table.transcript("""
      for _ = 1, 2 do Events:on("s", "e", function(t, gap, who) t.n = t.n + 1 print(t.n, gap, who == Player) end) end
      Events:emit("e", { n = 1 }, nil, Player)""")
        == ["2 nil true"] * 2
    )


def test_a_failed_handler_leaves_no_change_event_or_notification(table):
    game = scripted(
        table,
        """Events:on("s", "e", function()
          Knowledge:grant("knots", 60) Game:Set("k", 1) Events:after(1, "e") People:create{} math.random() error("no")
        end)
        Events:on("s", "knowledgeChanged", print)
        Events:on("s", "e", function() print("next") end)""",
    )
    before = state(game)
    assert table.transcript("Events:emit('e') print('on')", game) == ["next", "on"]
    assert state(game) == before
    [failure] = game.warnings
    assert (failure.severity, failure.line, failure.file) == ("error", 2, str(table.mods / "ship/Scripts/a.lua"))


@pytest.mark.parametrize("call", ["Game:Wait(1)", "Game:Choose{ 'A' }", "Actions:run('sleep')"])
def test_a_handler_may_not_choose_or_move_the_clock(table, call):
    game = scripted(table, f"Events:on('s', 'e', function() coroutine.wrap(function() {call} end)() end)")
    assert game.run_code("Events:emit('e')").choice is None
    assert "Only a scene may" in game.warnings[0] and game.stage.hour() == 8


@pytest.mark.parametrize("depth, is_cut", [(64, False), (66, True)])
def test_a_chain_more_than_64_deep_is_cut_by_name(table, depth, is_cut):
    game = scripted(
        table, f"Events:on('s', 'echo', function(n) if n < {depth} then Events:emit('echo', n + 1) end end)"
    )
    assert table.transcript("Events:emit('echo', 1) print('on')", game) == ["on"]
    assert ["a.lua:1" in problem and "'echo'" in problem for problem in game.warnings] == [True] * is_cut


def test_too_many_events_from_one_are_cut_by_name(table):
    script = "Events:on('s', 'e', function(n) for _ = 1, n do Events:emit('rain') end end) Events:on('s', 'rain', type)"
    game = scripted(table, script.replace("type)", "function() end)"), limits=Limits(events=100))
    game.run_code("for _ = 1, 3 do Events:emit('e', 100) end")
    assert game.warnings == []
    game.run_code("Events:emit('e', 101)")
    assert "'rain'" in game.warnings[0]


def test_a_scenes_handler_ends_with_it(table):
    table.mod("ship", {"Scenes/a.lua": "Events:on('s', 'e', print) Game:Choose{ 'On' } Events:emit('e', 1)"})
    game = table.game()
    game.run("a")
    game = table.reopen(game)
    assert lines(game.choose(1)) == ["1"]
    assert table.transcript("Events:emit('e', 2)", game) == [] == game.warnings
    game.run_code("Events:on('s', 'never', function() end)")
    assert "Scripts/" in game.warnings[0]


def test_turning_off_a_scripts_handler_is_undone_saved_and_outlasts_an_edit(table):
    script = "Events:on('s', 'e', function() print('once') Events:off('s', 'e') end)"
    game = scripted(table, script)
    assert table.transcript("Events:emit('e') Events:emit('e')", game) == ["once"]
    game.undo()
    assert table.transcript("Events:emit('e')", game) == ["once"]
    table.mod("ship", {"Scripts/a.lua": f"-- a new comment\n{script}"})
    assert table.transcript("Events:emit('e')", table.reopen(game)) == []


CLOCKED = "Events:on('s', 'bell', function(...) print(Game:Day(), Game:Hour(), ...) end)"


def test_timers_fire_at_their_minute_also_after_a_save(table):
    game = scripted(table, CLOCKED)
    every = game.eval("Events:after(1.5, 'bell', 'once', 1.0) return Events:every(10, 'bell', 'again')")
    game = table.reopen(game)
    assert lines(game.wait(21)) == ["0 9.5 once 1.0", "0 18 again", "1 4 again"]
    assert game.events.cancel(every) and not game.events.cancel(every)
    assert lines(game.wait(48)) == []


def test_timers_due_together_fire_in_the_order_set_and_before_day_started(table):
    game = scripted(table, f"Events:on('s', 'dayStarted', print) {CLOCKED}")
    game.run_code("for n = 1, 11 do Events:after(16, 'bell', n) end")
    assert lines(table.reopen(game).wait(16)) == [*(f"1 0 {n}" for n in range(1, 12)), "1"]


@pytest.mark.parametrize("call", ["after(0.001, 'e')", "every(0, 'e')", "after(-1, 'e')", "after(1, 'e', print)"])
def test_a_wrong_timer_is_an_error(table, call):
    with pytest.raises(ScriptError, match="code:1: "):
        table.game().run_code(f"Events:{call}")


def test_a_scene_queued_by_a_handler_ends_the_hosts_wait(table):
    table.mod("ship", {"Scenes/alarm.lua": "print(Game:Hour(), Actor.name)"})
    game = scripted(table, "Events:on('s', 'bell', function() Game:Start('alarm', 'cook') end)")
    game.events.after(3, "bell")
    assert lines(game.wait(100)) == ["11 Cook"] and game.stage.day() == 0
