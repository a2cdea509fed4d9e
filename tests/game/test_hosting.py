"""The Python interface: steps, undo, listeners and a host's own tables."""

import json

import pytest
from harness import lines
from tutelage import CallError, Game, Limits, ModError, SaveError, ScriptError, TutelageError

WATCH = """Player:ModifyStat("nerve", 1) Game:Say(Actor, "calm", "Your watch.")
local n, id = Game:Choose{ "Sleep", { TEXT = "Climb", ID = "climb" },
  { TEXT = "Steer", CONDITIONS = {{ TYPE = "KNOWLEDGE", KNOWLEDGE = "knots" }} } }
Player:ModifyStat("nerve", 10 * n) print(id, math.random(1e6))
pcall(coroutine.wrap(function() assert(Game:Choose{ "End", "Fail" } == 1) end))
Game:Wait(4)"""


@pytest.fixture
def game(table):
    table.mod("ship", {"Scenes/watch.lua": WATCH})
    return table.game()


def test_steps_carry_lines_choices_and_refusals(game, capfd):
    step = game.run("ship/watch", actor="cook")
    [line] = step.output
    assert (line.type, line.who, line.mood, line.text) == ("say", "Cook", "calm", "Your watch.")
    assert step.choice is game.choice
    assert [(option.n, option.id, option.why) for option in step.choice.options] == [
        (1, "Sleep", None),
        (2, "climb", None),
        (3, "Steer", "Needs Knots 25 (Basics)."),
    ]
    assert [(step.ok, bool(step.why)) for step in map(game.choose, (3, 9, "swim"))] == [(False, True)] * 3
    assert game.choose("climb").choice and game.choose(1).choice is None is game.choice
    refused = game.do("study", hours=2, target="rigging")
    assert (refused.ok, refused.why) == (False, "Needs Knots 25 (Basics).")
    game.eval("print(Knowledge:score('nothing'))")
    assert game.warnings and capfd.readouterr() == ("", "")


def test_every_failure_is_a_tutelage_error(table, game):
    for kind, fail in [
        (ScriptError, lambda: game.run("wach")),
        (ScriptError, lambda: game.eval("return +")),
        (ScriptError, lambda: game.wait(float("nan"))),
        (ScriptError, lambda: game.knowledge.learn("knots", "long")),
        (SaveError, lambda: Game.load(table.save, table.mods)),
        (ModError, lambda: Game(table.home / "nowhere")),
    ]:
        with pytest.raises(kind) as raised:
            fail()
        assert isinstance(raised.value, TutelageError)


def test_eval_gives_plain_data(game):
    assert game.eval("return { 1, 2.5, { a = true }, { [5] = 'x' }, Player }") == [
        1,
        2.5,
        {"a": True},
        {5: "x"},
        "player",
    ]
    assert game.eval("return 1, nil") == (1, None) and game.eval("local _") is None


def test_without_a_seed_one_is_drawn(table):
    assert len({Game(table.mods).eval("return math.random(0)") for _ in range(2)}) == 2


def test_parts_of_a_minute_are_carried_over(table, game):
    for _ in range(90):
        game.wait(hours=1 / 3600)
    game = table.reopen(game)
    for _ in range(3600 - 90):
        game.wait(hours=1 / 3600)
    assert game.stage.hour() == 9


def test_while_a_scene_waits_the_game_can_be_read_and_not_changed(game):
    game.run("watch")
    before = game.dumps()
    assert game.player.get_stat("nerve") == game.eval("return Player:GetStat('nerve')") == 1
    assert not any(step.ok for step in (game.wait(1), game.do("sleep"), game.run("watch")))
    for code in ("Game:Set('k', 1)", "math.random()", "Events:emit('e')", "Game:Choose{ 'A' }", "Game:Wait(1)"):
        with pytest.raises(ScriptError, match="waiting"):
            game.eval(code)
    with pytest.raises(ScriptError, match="waiting"):
        game.knowledge.grant("knots", 5)
    assert game.dumps() == before and game.choose(1).ok


def test_a_scene_that_fails_after_a_choice_still_waits_there(game):
    game.run_code("Game:Wait(50) Game:Choose{ 'On' } People:create{} Game:Wait(50) Game:Start('watch') error('late')")
    choice, people = game.choice, game.people.all()
    with pytest.raises(ScriptError, match="late"):
        game.choose(1)
    assert (game.choice, game.stage.day(), game.people.all()) == (choice, 2, people)
    assert game.leave().choice is None and game.stage.day() == 2
    assert game.undo() and game.choice == choice


def test_undo_goes_back_a_choice_a_scene_an_action_or_a_wait(game):
    saves = []
    for command, *args in [
        (game.wait, 30),
        (game.do, "study", 2, "knots"),
        (game.run, "watch"),
        *[(game.choose, 2)] * 2,
    ]:
        saves.append((game.dumps(), game.choice))
        command(*args)
    game.eval("return Game:Day()")
    game.do("study", target="rigging")
    while saves:
        assert game.undo() and (game.dumps(), game.choice) == saves.pop()
    assert not game.undo()


def test_undo_cannot_roll_the_dice_again(game):
    game.run("watch")
    first = lines(game.choose(1))
    game.undo()
    assert lines(game.choose(1)) == first


@pytest.mark.parametrize("in_one_scene", [False, True])
def test_undo_goes_100_deep(game, in_one_scene):
    if in_one_scene:
        game.run_code("for _ = 1, 130 do Game:Choose{ 'On' } Game:Wait(24) end")
    for _ in range(130):
        game.choose(1) if in_one_scene else game.wait(24)
    assert all(game.undo() for _ in range(100)) and game.stage.day() == 30
    assert not game.undo()


def test_undo_keeps_within_its_memory_which_follows_what_changed(table):
    game = table.game(limits=Limits(undo_memory=200_000))
    game.run_code("for _ = 1, 3000 do People:create{ job = 'sailor' } end")
    for _ in range(50):
        game.do("study", target="knots")
        game.undo()
        game.knowledge.learn("knots", 1)
    assert all(game.undo() for _ in range(50))
    for _ in range(20):
        game.wait(24)
    assert sum(game.undo() for _ in range(20)) < 5


def test_a_listener_for_a_misspelt_event_is_pointed_out(table):
    table.mod("ship", {"Scenes/a.lua": "Events:emit('dayStarter')"})
    game = table.game()
    for event in ("dayStarted", "dayStarter", "storm", "knowledgechanged"):
        game.on(event, print)
    assert [(told.code, "'knowledgeChanged'?" in told) for told in game.warnings] == [("unraised-event", True)]


def test_a_listener_hears_only_of_changes_that_stood(table):
    table.mod("ship", {"Scripts/a.lua": "Events:on('s', 'e', function() Knowledge:grant('knots', 99) error('no') end)"})
    game, heard = table.game(), []
    stop = game.on("knowledgeChanged", lambda *args: heard.append(args))
    with pytest.raises(ScriptError):
        game.eval("Knowledge:grant('knots', 50) error('no')")
    game.eval("Events:emit('e')")
    game.run_code("Knowledge:grant('knots', 25) Game:Choose{ 'On' }")
    game.choose(1)
    game.undo()
    game.choose(1)
    stop()
    game.knowledge.grant("knots", 80)
    assert heard == [("knots", 25, "player", 0)]


DICE = "local a = Dice:Roll(6, { 'x' }) Game:Choose{ 'On' } local b = Dice:Roll(8) Game:Choose{ 'On' } print(a.n, b.n)"


def test_a_hosts_function_is_not_called_again_by_undo_or_loading(table):
    table.mod("ship", {"Scenes/dice.lua": DICE})
    calls = []
    api = {"Dice": {"Roll": lambda *args: calls.append(args) or {"n": len(calls)}}}
    game = table.game(api=api)
    game.run("dice")
    game.choose(1)
    game.undo()
    game.choose(1)
    assert lines(table.reopen(table.reopen(game, api=api), api=api).choose(1)) == ["1 3"]
    assert calls == [(6, ["x"]), (8,), (8,)]


@pytest.mark.parametrize("result", [lambda: 1 / 0, object, lambda: float("inf"), lambda: "\ud800"])
def test_a_hosts_failure_reaches_lua_as_text_and_is_taped_too(table, result):
    table.mod("ship", {"Scenes/a.lua": "local _, why = pcall(Host.Try, Host) Game:Choose{ 'On' } print(why)"})
    game = table.game(api={"Host": {"Try": result}})
    game.run("a")
    assert "Host:Try failed" in lines(table.reopen(game, api={"Host": {"Try": print}}).choose(1))[0]


def test_what_a_hosts_function_changes_in_the_game_is_taped_too(table):
    def cheer():
        calls.append(game.player.modify_stat("nerve", delta=5))
        game.people.create({"id": "fan"})

    table.mod(
        "ship",
        {
            "Scripts/a.lua": "Events:on('s', 'statChanged', function() Game:Set('roll', Host:Roll()) end)",
            "Scenes/a.lua": """Host:Cheer() local roll = Host:Roll() Game:Choose{ 'On' }
              print(Player:GetStat('nerve'), People:get('fan'), Game:Get('roll'), roll)""",
        },
    )
    calls = []
    api = {"Host": {"Cheer": cheer, "Roll": lambda: calls.append("roll") or len(calls)}}
    game = table.game(api=api)
    game.run("a")
    loaded = table.reopen(game, api=api)
    assert lines(loaded.choose(1)) == ["5 fan 1 3"] and calls == ["roll", 5, "roll"] and not loaded.warnings


def test_a_hosts_table_cannot_take_a_name_or_start_a_step(table):
    with pytest.raises(CallError, match="taken"):
        table.game(api={"Knowledge": {}})
    game = table.game(api={"Host": {"Wait": lambda: game.wait(1)}})
    with pytest.raises(ScriptError, match="middle of a step"):
        game.eval("Host:Wait()")


def test_a_callback_takes_as_many_arguments_as_it_names(game):
    heard = []
    game.on("knowledgeChanged", lambda node, score, person: heard.append((node, score, person)))
    game.on("knowledgeChanged", heard.append)
    game.on("knowledgeChanged", lambda: heard.append("nothing"))
    game.knowledge.grant("knots", 30)
    assert heard == [("knots", 30, "player"), "knots", "nothing"]


def test_a_callback_that_gives_a_command_hears_events_in_order(game):
    heard = []
    game.on("knowledgeChanged", lambda node, score: (heard.append(score), game.knowledge.grant("knots", 100)))
    game.knowledge.grant("knots", 50)
    assert heard == [25, 50, 75, 100]


def test_a_callback_that_raises_loses_no_later_event(game):
    heard = []
    game.on("knowledgeChanged", lambda node, score: heard.append(1 // (score - 25) + score))
    with pytest.raises(ZeroDivisionError):
        game.knowledge.grant("knots", 80)
    game.wait(1)
    assert heard == [50, 80]


def test_a_callback_that_raises_keeps_no_other_from_hearing(game):
    heard = []
    game.on("knowledgeChanged", lambda node, score: {}[score])
    game.on("knowledgeChanged", lambda node, score: heard.append(score))
    with pytest.raises(KeyError, match="25"):
        game.knowledge.grant("knots", 50)
    assert heard == [25, 50] and game.knowledge.score("knots") == 50


def test_a_callbacks_change_is_a_step_of_its_own_that_others_hear_of_afterwards(game):
    heard = []
    game.on("knowledgeChanged", lambda node, score: score == 25 and game.knowledge.grant("knots", 50))
    game.on("knowledgeChanged", lambda node, score: heard.append(score))
    game.knowledge.grant("knots", 25)
    assert heard == [25, 50] and game.undo() and game.knowledge.score("knots") == 25


BROKEN = "caf\udce9"


@pytest.mark.parametrize(
    "give",
    [
        lambda game: game.player.set_name(BROKEN),
        lambda game: game.people.create({"id": BROKEN}),
        lambda game: game.people.create({"stats": {BROKEN: 1}}),
        lambda game: game.people.create({BROKEN: 1}),
        lambda game: game.stage.set(BROKEN, 1),
        lambda game: game.stage.set("key", {"deep": [BROKEN]}),
        lambda game: game.stage.narrate(BROKEN),
        lambda game: game.events.emit("event", 1, BROKEN),
        lambda game: game.eval(f"return '{BROKEN}'"),
        lambda game: game.run_code("Game:Choose{ 'On' }", label=BROKEN),
        lambda game: game.run("watch", BROKEN),
        lambda game: game.do("study", target=BROKEN),
    ],
)
def test_text_with_a_lone_surrogate_is_refused_at_the_call(game, give):
    before = game.dumps()
    with pytest.raises(CallError, match="lone surrogate") as raised:
        give(game)
    assert game.dumps() == before and BROKEN not in str(raised.value)


@pytest.mark.parametrize("scene", ["Game:Ask('Name?')", "Game:Choose{ 'On' }"])
def test_so_is_an_answer_with_one(game, scene):
    choice = game.run_code(scene).choice
    with pytest.raises(CallError, match="lone surrogate"):
        game.choose(BROKEN)
    assert game.choice == choice and game.choose("On").ok


@pytest.mark.parametrize(
    ("name", "give"),
    [
        ("seed", lambda game: Game(seed="1")),
        ("limits", lambda game: Game(limits={"seconds": 1})),
        ("limits.seconds", lambda game: Game(limits=Limits(seconds="1"))),
        ("mods", lambda game: Game(1)),
        ("disable", lambda game: Game(disable=[1])),
        ("api", lambda game: Game(api={"Sound": {"Play": 1}})),
        ("lang", lambda game: game.set_language(1)),
        ("path", lambda game: Game.load(None)),
        ("path", lambda game: game.save("a\0")),
        ("scene", lambda game: game.run(None)),
        ("actor", lambda game: game.run("watch", 1)),
        ("code", lambda game: game.eval(None)),
        ("callback", lambda game: game.on("dayStarted", None)),
    ],
)
def test_a_wrong_argument_is_named(game, name, give):
    with pytest.raises(CallError, match=f"'{name}' must be"):
        give(game)


def test_a_tilde_is_the_home_folder(table, game, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(table.home))
    game.wait(48)
    game.save("~/game.json")
    loaded = Game.load("~/game.json", "~/mods")
    assert loaded.run_file("~/mods/ship/Scenes/watch.lua", "cook").choice
    loaded.save(table.save)
    request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "stage.day"})
    ran = table.cli("serve", "--save=~/game.json", "--mods=~/mods", mods=False, input=request, stdin=None)
    assert ran.items[-1]["result"] == 2 and not (table.home / "~").exists()


def test_a_hosts_table_that_lacks_what_a_manifest_lists_is_pointed_out(table):
    table.mod("ship", {"mod.json": {"host": {"Sound": ["Play", "Get"]}}})
    play, get = table.game(api={"Sound": {"play": print}}).warnings
    assert "no Sound:Play" in play and "It has 'play'" in play and "no Sound:Get" in get
    [misnamed] = table.game(api={"sound": {"Play": print}}).warnings
    assert "It has 'sound'" in misnamed
    for api in (None, {"Other": {}}, {"Sound": {"Play": print, "Get": print, "Stop": print}}):
        assert not table.game(api=api).warnings


def test_digits_are_a_place_unless_they_are_an_id(game):
    for answer, chosen in [("1", "2"), ("3", "3")]:
        game.run_code("print((Game:Choose{ 'A', { ID = '1', TEXT = 'B' }, 'C' }))")
        assert not game.choose("4").ok and lines(game.choose(answer)) == [chosen]


def test_a_refusal_lists_ids_untranslated(table):
    catalogue = 'msgid "Pay"\nmsgstr "Payer"\n\nmsgid "Go"\nmsgstr "Partir"\n'
    table.mod("ship", {"Scenes/till.lua": "Game:Choose{ 'Pay' }", "Locale/fr.po": catalogue})
    game = table.game(lang="fr")
    assert game.run("till").choice.options[0].text == "Payer"
    assert "1 (Pay)" in game.choose("Payer").why and "Partir" not in game.choose("Go").why
    assert "1 (Pay)" in table.cli("run", "till", "--lang", "fr", "--choose", "Payer", status=1).err
