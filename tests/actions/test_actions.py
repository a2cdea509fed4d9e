"""Actions: what they ask, what they do, and the hours that they take."""

import pytest
from harness import lines
from tutelage import ScriptError


def game_with(table, keys):
    table.mod("deck", {"Actions/haul.lua": f"return {{ {keys} }}", "Scenes/after.lua": "print('at', Game:Hour())"})
    return table.game()


def listed(game, person=None):
    return {action.id: action for action in game.actions.list(person)}


def test_an_action_is_named_by_its_file_and_takes_an_hour(table):
    game = game_with(table, "EFFECTS = {}")
    haul = next(action for action in game.eval("return Actions:list()") if action["id"] == "haul")
    assert (haul["name"], haul["hours"], haul["mod"], haul.get("why")) == ("haul", 1, "deck", None)
    code = 'Events:on("t", "actionDone", print) print(Actions:run("haul", { person = "cook" }), Game:Hour())'
    assert table.transcript(code, game) == ["haul 1 cook", "true 9"]


@pytest.mark.parametrize(
    ("condition", "why", "remedy"),
    [
        ('"KNOWLEDGE", KNOWLEDGE = "knots"', "Needs Knots 25 (Basics).", 'Knowledge:grant("knots", 25)'),
        ('"KNOWLEDGE", KNOWLEDGE = "knots", SCORE = 60', "Needs Knots 60 (Skilled).", 'Knowledge:grant("knots", 60)'),
        ('"KNOWLEDGE", KNOWLEDGE = "heights", LEVEL = 9', "Needs Heights 9 (Basics).", 'Player:SetStat("nerve", 9)'),
        ('"STAT", STAT = "nerve", MIN = 5, MAX = 6', "Needs Nerve 5.", 'Player:SetStat("nerve", 5)'),
        ('"STAT", STAT = "energy", MAX = 30', "Needs Energy of 30 or less.", 'Player:SetStat("energy", 30)'),
        (
            '"QUALIFICATION", QUALIFICATION = "ship/ticket"',
            "Needs Mate's ticket.",
            'Qualifications:grant("ship/ticket")',
        ),
        ('"JOB", JOB = "sailor"', "Needs a job as Sailor.", 'Knowledge:grant("knots", 25) Jobs:hire("sailor")'),
        ('"TIME", FROM = 9.5, TO = 11', "Only from 09:30 to 11:00.", "Game:Wait(1.5)"),
        (
            '"LUA", TEST = function(who) return who == Player and Game:Day() > 0 end, WHY = "No."',
            "No.",
            "Game:Wait(16)",
        ),
    ],
)
@pytest.mark.parametrize("hides", [False, True])
def test_a_failed_condition_refuses_or_hides(table, condition, why, remedy, hides):
    game = game_with(table, f"CONDITIONS = {{ {{ TYPE = {condition}, HIDES = {str(hides).lower()} }} }}")
    saved = game.dumps()
    assert game.eval('return Actions:why("haul"), Actions:run("haul")') == (why, False, why)
    assert "haul" not in listed(game) if hides else listed(game)["haul"].why == why
    assert game.dumps() == saved
    game.run_code(remedy)
    assert listed(game)["haul"].why is None and game.do("haul").ok


def test_the_first_failure_gives_the_reason_and_any_may_hide(table):
    second = '{ TYPE = "JOB", JOB = "sailor", RANK = 2, HIDES = true }'
    game = game_with(table, f'CONDITIONS = {{ {{ TYPE = "STAT", STAT = "nerve", MIN = 1 }}, {second} }}')
    assert game.do("haul").why == "Needs Nerve 1." and "haul" not in listed(game)
    hand, bosun = (game.people.create({"job": "sailor", "rank": rank, "stats": {"nerve": 1}}) for rank in (1, 2))
    assert game.actions.why("haul", hand) == "Needs the rank of Bosun (Sailor)."
    assert "haul" in listed(game, bosun)


def test_opening_hours_may_cross_midnight(table):
    game = game_with(table, 'CONDITIONS = { { TYPE = "TIME", FROM = 22, TO = 2 } }')
    code = 'for _ = 1, 24 do if not Actions:why("haul") then print(Game:Hour()) end Game:Wait(1) end'
    assert table.transcript(code, game) == ["22", "23", "0", "1"]


@pytest.mark.parametrize(("hours", "allowed"), [(None, True), (1.5, True), (4, True), (1, False), (4.1, False)])
def test_hours_are_picked_within_the_bounds(table, hours, allowed):
    game = game_with(table, "HOURS = 2, MIN_HOURS = 1.5, MAX_HOURS = 4")
    assert game.do("haul", hours).ok is allowed
    assert game.stage.hour() == 8 + allowed * (hours or 2)


def test_fixed_hours_and_unknown_actions_are_refused(table):
    game = game_with(table, "HOURS = 2")
    assert game.do("haul", 3).why == "haul takes 2 h."
    assert "'haul'" in game.do("hual").why


def test_once_and_cooldown_are_per_person_and_saved(table):
    table.mod("deck", {"Actions/sign.lua": "return { ONCE = true }"})
    game = game_with(table, "COOLDOWN = 5")
    assert game.do("sign").ok and game.do("haul").ok
    game = table.reopen(game)
    assert game.do("sign").why == "sign can be done only once."
    assert game.do("haul").why == "haul can be done again in 5 h."
    assert game.do("sign", person="cook").ok and game.do("haul", person="cook").ok
    game.wait(2.9)
    assert not game.do("haul").ok
    game.wait(0.1)
    assert game.do("haul").ok


def test_effects_come_at_the_start_hour_by_hour_and_at_the_end(table):
    effects = """{ RUN = function(who, hours) print("end", Game:Hour(), who.id, hours) end },
        { STAT = "nerve", AMOUNT = 4, TRIGGER = "DURATION" }, { STAT = "money", AMOUNT = -3, TRIGGER = "START" },
        { SCENE = "deck/after", TRIGGER = "START" }, { QUALIFICATION = "ship/ticket" }"""
    watch = 'Events:on("deck", "statChanged", function(id, value) print(id, value, Game:Hour()) end)'
    table.mod("deck", {"Scripts/watch.lua": watch})
    game = game_with(table, f"HOURS = 2.5, EFFECTS = {{ {effects} }}")
    assert lines(game.do("haul")) == [
        "money -3 8",
        "nerve 4 9",
        "nerve 8 10",
        "nerve 10 10.5",
        "end 10.5 player 2.5",
        "at 10.5",
    ]
    assert game.qualifications.has("ship/ticket")


@pytest.mark.parametrize(("trigger", "score"), [("START", 2), ("END", 2), ("DURATION", 7)])
def test_a_knowledge_amount_is_hours_of_practice(table, trigger, score):
    effects = ", ".join(f'{{ KNOWLEDGE = "{id}", AMOUNT = 2, TRIGGER = "{trigger}" }}' for id in ("knots", "rigging"))
    game = game_with(table, f"HOURS = 3.5, EFFECTS = {{ {effects} }}")
    step = game.do("haul")
    assert step.ok and not step.output and not game.warnings
    assert (game.knowledge.score("knots"), game.knowledge.score("rigging")) == (score, 0)


def test_a_node_unlocked_half_way_earns_the_rest(table):
    effects = ", ".join(f'{{ KNOWLEDGE = "{id}", AMOUNT = 2, TRIGGER = "DURATION" }}' for id in ("rigging", "knots"))
    game = game_with(table, f"HOURS = 10, EFFECTS = {{ {effects} }}")
    game.knowledge.grant("knots", 17)
    game.do("haul")
    assert (game.knowledge.score("knots"), game.knowledge.score("rigging")) == (37, 6)


def test_what_an_action_teaches_does_not_fade_while_it_runs(table):
    game = game_with(table, 'HOURS = 24 * 60, EFFECTS = { { KNOWLEDGE = "knots", AMOUNT = 1 } }')
    game.run_code('Knowledge:grant("knots", 60) Knowledge:grant("rigging", 60)')
    game.do("haul")
    assert (game.knowledge.score("knots"), game.knowledge.score("rigging")) == (61, 58)


def test_an_effect_has_its_own_chance_and_conditions(table):
    effects = """{ STAT = "money", AMOUNT = 1, CHANCE = 0.25, TRIGGER = "DURATION" },
        { STAT = "music", AMOUNT = 1, CHANCE = 0, TRIGGER = "DURATION" },
        { STAT = "nerve", AMOUNT = 1, TRIGGER = "DURATION",
          CONDITIONS = { { TYPE = "STAT", STAT = "nerve", MAX = 6 } } }"""

    def outcome():
        game = game_with(table, f"HOURS = 800, EFFECTS = {{ {effects} }}")
        game.do("haul")
        return [game.player.get_stat(id) for id in ("money", "music", "nerve")]

    money, *rest = outcome()
    assert 150 < money < 250 and rest == [0, 7]
    assert outcome()[0] == money


@pytest.mark.parametrize("body", ['error("snapped")', "Game:Wait(1)", 'Game:Choose { "a" }', 'Actions:run("eat")'])
def test_an_action_that_fails_changes_nothing(table, body):
    effects = f'{{ KNOWLEDGE = "knots", AMOUNT = 30, TRIGGER = "START" }}, {{ RUN = function() {body} end }}'
    game = game_with(table, f"HOURS = 30, ONCE = true, EFFECTS = {{ {effects} }}")
    saved = game.dumps()
    with pytest.raises(ScriptError, match=r"haul\.lua:1"):
        game.do("haul")
    assert game.dumps() == saved and not game.last.output


@pytest.mark.parametrize(
    "body", ['Player:SetStat("nerve", 1)', "math.random()", 'Game:Set("k", 1)', 'Game:Start("after")']
)
def test_a_test_may_change_nothing(table, body):
    game = game_with(table, f'CONDITIONS = {{ {{ TYPE = "LUA", TEST = function() {body} return true end }} }}')
    saved = game.dumps()
    with pytest.raises(ScriptError, match=r"haul\.lua:1"):
        game.do("haul")
    assert listed(game)["haul"].why and game.dumps() == saved


@pytest.mark.parametrize("target", ["rigging", "heights", "ticket", "nothing"])
def test_study_is_refused_with_the_reason_that_learn_gives(table, target):
    game = table.game()
    assert game.do("study", 2, target).why == game.knowledge.learn(target, 2).why is not None
    assert game.stage.hour() == 8


def test_study_takes_one_to_eight_hours_and_at_100_is_revision(table):
    game = table.game()
    game.player.set_stat("energy", 0)
    assert [game.do("study", hours, "knots").ok for hours in (0.5, 1, 8, 9)] == [False, True, True, False]
    assert game.knowledge.score("knots") == 9 and not game.do("study").ok
    game.knowledge.grant("knots", 100)
    game.wait(24 * 50)
    assert game.do("study", 1, "knots").ok
    game.wait(24 * 50)
    assert game.knowledge.score("knots") == 100


@pytest.mark.parametrize("order", [("knots", "rigging"), ("rigging", "knots")])
def test_a_node_unlocked_on_the_way_earns_only_the_hours_after(table, order):
    effects = ", ".join(f'{{ KNOWLEDGE = "{node}", AMOUNT = 5, TRIGGER = "DURATION" }}' for node in order)
    game = game_with(table, f"HOURS = 9, EFFECTS = {{ {effects} }}")
    game.do("haul")
    assert (game.knowledge.score("knots"), game.knowledge.score("rigging")) == (45, 10)


def test_an_hour_counts_if_the_effects_conditions_held_when_it_began(table):
    late = '{ STAT = "nerve", AMOUNT = 1, TRIGGER = "DURATION", CONDITIONS = {{ TYPE = "TIME", FROM = 10, TO = 20 }} }'
    game = game_with(table, f"HOURS = 5, EFFECTS = {{ {late} }}")
    game.do("haul")
    assert game.player.get_stat("nerve") == 3


@pytest.mark.parametrize("trigger", ["DURATION", "END"])
@pytest.mark.parametrize("hours", [0.008, 1.004])
def test_parts_of_a_minute_add_up(table, trigger, hours):
    effect = f'{{ STAT = "money", AMOUNT = 1, TRIGGER = "{trigger}" }}'
    table.mod("m", {"Actions/bit.lua": f"return {{ HOURS = {hours}, EFFECTS = {{ {effect} }} }}"})
    for call in ('Actions:run("bit")', f"Game:Wait({hours})"):
        passed = table.game().eval(f"for _ = 1, 1000 do {call} end return Game:Day() * 24 + Game:Hour() - 8")
        assert passed == pytest.approx(1000 * hours)


def test_a_handler_cannot_earn_by_an_action_too_short_to_move_the_clock(table):
    script = 'Events:on("m", "ring", function() Actions:run("bit") end)'
    table.mod("m", {"Actions/bit.lua": "return { HOURS = 0.001 }", "Scripts/s.lua": script})
    game = table.game()
    game.events.emit("ring")
    assert "Only a scene may move the clock" in game.warnings[0]


@pytest.mark.parametrize("ration", ["ONCE = true", "COOLDOWN = 0.001"])
@pytest.mark.parametrize("trigger", ["START", "END"])
def test_a_rationed_action_cannot_run_itself_again(table, ration, trigger):
    again = f'{{ TRIGGER = "{trigger}", RUN = function() print((Actions:run("gift"))) end }}'
    table.mod("m", {"Actions/gift.lua": f"return {{ HOURS = 0, {ration}, EFFECTS = {{ {again} }} }}"})
    assert table.transcript('print((Actions:run("gift"))) print((Actions:run("gift")))') == ["false", "true", "false"]


def test_a_preview_is_what_the_action_then_does(table):
    action = """return { MIN_HOURS = 1, MAX_HOURS = 8, EFFECTS = {
      { STAT = "nerve", AMOUNT = 0.1, TRIGGER = "DURATION" }, { STAT = "nerve", AMOUNT = 2, TRIGGER = "START" },
      { KNOWLEDGE = "$target", AMOUNT = 2, TRIGGER = "DURATION" },
      { STAT = "nerve", AMOUNT = 9, TRIGGER = "INTERRUPTED" },
      { KNOWLEDGE = "rigging" }, { STAT = "money", AMOUNT = -5, CHANCE = 0.5 } } }"""
    table.mod("m", {"Actions/drill.lua": action})
    game = table.game()
    told = [(y.kind, y.id, y.amount, y.chance, y.is_conditional) for y in game.actions.preview("drill", 3, "knots")]
    assert told == [
        ("stat", "nerve", 2.3, 1, False),
        ("knowledge", "knots", 6, 1, False),
        ("knowledge", "rigging", 1, 1, True),
        ("stat", "money", -5, 0.5, False),
    ]
    game.do("drill", 3, "knots")
    assert (game.player.get_stat("nerve"), game.knowledge.score("knots")) == (pytest.approx(2.3), 6)
