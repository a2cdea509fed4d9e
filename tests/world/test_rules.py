from harness import lines

TELL = """for _, stage in ipairs { "before", "instead", "after" } do
  World[stage](World, "t", "%s", nil, function(...) print(stage, ...) return false end)
end
Events:on("t", "turnEnded", function(...) print("ended", ...) end)
"""


def test_the_order_of_a_turn(table):
    code = 'World:open("key") World:open("chest") World:open("chest", "cook") World:open("chest") World:open("locker")'
    assert table.transcript(TELL % "open" + code) == [
        *["ended open key player"],
        *["before chest player 1", "instead chest player 1", "ended open chest player"],
        *["before chest cook 1", "instead chest cook 1", "ended open chest cook"],
        *["before chest player 2", "instead chest player 2", "ended open chest player"],
        *["before locker player 1", "instead locker player 1", "after locker player 1", "ended open locker player"],
    ]


def test_rules_for_one_thing_and_for_any_run_as_registered(table):
    assert table.transcript("""for n, thing in ipairs { "mug", false, "lamp", "mug" } do
        World:before("t", "take", thing or nil, function() print(n) end)
      end World:take("mug")""") == ["1", "2", "4"]


def test_the_first_instead_rule_that_does_not_return_false_ends_the_verb(table):
    assert table.transcript("""World:instead("t", "examine", "mug", function() print("first") end)
      World:instead("t", "examine", nil, function() print("second") end)
      World:after("t", "examine", nil, function() print("after") end)
      print((World:examine("mug")), World:examined("mug"))""") == ["first", "false false"]


def test_nothing_is_read_in_the_dark(table):
    said = table.transcript('World:go("below")' + TELL % "examine" + 'World:examine("pipe")')
    assert said == ["before pipe player 1", "ended examine pipe player"]


def test_a_before_rule_may_clear_the_way_or_remove_the_thing(table):
    assert table.transcript("""World:before("t", "search", "locker", function(t) World:open(t) end)
      World:before("t", "take", "mug", function(t) World:move(t, "hold") end)
      print(World:search("locker"), (World:take("mug")), World:locate("mug"))""") == ["true false hold"]


def test_a_rule_for_going_names_the_room_or_the_exit(table):
    assert table.transcript("""World:before("t", "go", "hold", print) World:instead("t", "go", "below", function() end)
      print((World:go("below")), World:locate(), World:go("hold"))""") == [
        "hold player 1",
        "hold player 2",
        "false deck true",
    ]


def test_a_rule_that_fails_is_undone_and_the_verb_and_its_events_stand(table):
    rules = """Events:on("t", "thingKnown", function(id) Game:Set(id, true) end)
      World:after("t", "open", nil, function() World:suppose("rumour") Game:Wait(1) end)
      World:after("t", "open", nil, function() Game:Choose { "a" } end)
      World:after("t", "open", nil, function() print(Game:Get("key")) end)"""
    table.mod("brig", {"Scripts/rules.lua": rules})
    game = table.game()
    assert table.transcript('print(World:open("locker"), World:aware("rumour"))', game) == ["true", "true false"]
    assert [warning.line for warning in game.warnings] == [2, 3]


def test_a_rule_that_sets_itself_off_is_stopped(game):
    game.run_code('World:before("t", "look", nil, function() World:look() end) World:look()')
    assert game.warnings and game.world.look()


def test_the_first_look_runs_rules_and_a_loaded_game_has_none(table):
    table.mod("brig", {"Scripts/rules.lua": 'World:after("t", "look", "deck", print)'})
    game = table.game()
    assert lines(game.last) == ["deck player 1"]
    assert lines(table.reopen(game).last) == []


def test_a_host_can_add_a_rule(world):
    world.instead("host", "take", None, lambda thing, person, times: times < 2)
    assert [bool(world.take("mug")) for _ in range(2)] == [False, True]


def test_each_event_fires_when_the_flag_is_gained(table):
    assert table.transcript("""for _, name in ipairs { "thingKnown", "suppositionGained", "factEstablished" } do
        Events:on("t", name, function(...) print(name, ...) end)
      end
      for _ = 1, 2 do
        World:setFamiliar("key", true) World:open("locker") World:familiarize("tides") World:setSeen("moon", "cook")
        World:suppose("rumour") World:establish("proof", "cook")
      end""") == [
        "thingKnown key player",
        "thingKnown moon cook",
        "suppositionGained rumour player",
        "factEstablished proof cook",
    ]


def test_each_condition_in_a_choice(game):
    asked = {"KNOWN": "moon", "SEEN": "moon", "FAMILIAR": "moon", "AWARE": "rumour", "ESTABLISHED": "proof"}
    asked |= {"CARRIES": "model", "AT": "hold"}
    options = [f'{{ TEXT = "x", CONDITIONS = {{ {{ TYPE = "WORLD", {k} = "{id}" }} }} }}' for k, id in asked.items()]

    def reasons():
        options_shown = game.run_code(f'Game:Choose {{ {", ".join(options)}, "pass" }}').choice.options
        game.choose("pass")
        return [option.why for option in options_shown if option.why]

    assert reasons() == [
        "Needs to know of: moon.",
        "Needs to have seen: moon.",
        "Needs to be familiar with: moon.",
        "Needs to suppose: The cook drinks.",
        "Needs to have established: The rum is gone.",
        "Needs to be carrying: model.",
        "Needs to be in: Hold.",
    ]
    game.eval("""World:setFamiliar("moon") World:suppose("rumour") World:establish("proof")
      World:take("bottle") World:move("player", "cask")""")
    assert reasons() == ["Needs to have seen: moon."]


def test_conditions_and_effects_in_actions_and_jobs(table):
    body = """CONDITIONS = { { TYPE = "WORLD", AT = "deck" } },
      EFFECTS = { { FAMILIARIZE = "flask" }, { SUPPOSE = "rumour" }, { ESTABLISH = "proof" } }"""
    job = f'return {{ RANKS = {{ {{ NAME = "Boy" }} }}, {body} }}'
    table.mod("brig", {"Actions/snoop.lua": f"return {{ {body} }}", "Jobs/watch.lua": job})
    game = table.game()
    world = game.world
    assert game.do("snoop", person="cook").ok
    assert world.seen("flask", "cook") and world.aware("rumour", "cook") and world.established("proof", "cook")
    assert game.jobs.hire("watch") and world.go("hold") and not world.confirmed("proof")
    assert game.jobs.work().why == "Needs to be in: Deck."
    assert world.go("up") and game.jobs.work() and world.confirmed("proof")


def test_a_condition_on_something_that_no_mod_defines_is_unmet(table):
    table.mod("brig", {"Actions/dig.lua": 'return { CONDITIONS = { { TYPE = "WORLD", KNOWN = "island" } } }'})
    assert table.game().do("dig").why == "Needs to know of: island."
