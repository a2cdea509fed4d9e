"""People, their stats and their qualifications."""

import pytest
from tutelage import Game, ScriptError

LISTEN = """for _, name in ipairs { "statChanged", "qualificationGained", "qualificationLost", "knowledgeChanged",
  "jobChanged" } do Events:on("t", name, function(...) print(name, ...) end) end\n"""


def test_references_to_one_person_are_equal(table):
    code = """return Actor == People:get("cook"), Player == People:get("player"), Player == People:all()[1],
        Actor == Player, People:get("ghost"), Actor.id, Actor.name, Player.id"""
    assert table.game().eval(code, "cook") == (True, True, True, False, None, "cook", "Cook", "player")


def test_created_people_come_last_and_get_an_id_of_their_own(table):
    game = table.game()
    game.run_code('People:create { name = "Ann" } People:create { id = "bo" } People:create {}')
    ann, bo, third = table.reopen(game).people.all()[-3:]
    assert (ann.name, bo.id, bo.name) == ("Ann", "bo", "bo")
    assert len({ann.id, bo.id, third.id}) == 3


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ('id = "cook"', "cook"),
        ('job = "sailer"', "'sailor'"),
        ('job = "sailor", rank = 3', "no rank 3"),
        ('qualifications = { "ship/tickets" }', "'ship/ticket'"),
        ("knowledge = { knots = 101 }", "100"),
    ],
)
def test_a_wrong_entry_makes_nobody(table, entry, cause):
    game = table.game()
    saved = game.dumps()
    assert cause in game.eval(f"return select(2, pcall(People.create, People, {{ {entry} }}))")
    assert game.dumps() == saved


def test_starting_values_are_silent_and_teach_nothing(table):
    code = """local mate = People:create { stats = { energy = 7 }, knowledge = { rigging = 60 },
          qualifications = { "ship/ticket" }, job = "sailor" }
        print(mate:GetStat("energy"), mate:GetStat("nerve"), Knowledge:score("rigging", mate), Jobs:current(mate))
        print(table.concat(Qualifications:list(mate)))"""
    assert table.transcript(LISTEN + code) == ["7 0 60 sailor 1", "ship/ticket"]


def test_the_id_player_describes_the_player(table):
    player = {"id": "player", "name": "Ishbel", "stats": {"money": 12}, "knowledge": {"knots": 55}}
    table.mod("hero", {"People/hero.ulpeople": {"people": [player]}})
    game = table.game()
    assert not game.last.output and not game.warnings
    assert (game.player.name, game.player.get_stat("money"), game.knowledge.score("knots")) == ("Ishbel", 12, 55)


def test_a_new_mod_adds_its_people_to_a_save_and_lowers_nothing(table):
    game = table.game()
    game.run_code('Player:SetStat("nerve", 40) Knowledge:grant("knots", 40)')
    start = {"id": "player", "stats": {"nerve": 5, "money": 9}, "knowledge": {"knots": 5, "rigging": 15}}
    table.mod("late", {"People/late.ulpeople": {"people": [start, {"id": "pilot", "job": "sailor"}]}})
    code = """return Player:GetStat("nerve"), Player:GetStat("money"), Knowledge:score("knots"),
        Knowledge:score("rigging"), Jobs:current("pilot")"""
    assert table.reopen(game).eval(code) == (40, 9, 40, 15, "sailor", 1)


def test_an_update_adds_its_people_to_a_save(table):
    game = table.game()
    table.mod("ship", {"People/more.ulpeople": {"people": [{"id": "pilot", "stats": {"nerve": 3}}]}})
    assert table.reopen(game).people.get("pilot").get_stat("nerve") == 3


def test_stats_stay_within_bounds_and_only_changes_fire(table):
    code = """Player:ModifyStat("nerve", 140) Player:ModifyStat("nerve", 1) Player:SetStat("nerve", -3)
        People:get("cook"):ModifyStat("money", -1e6) Player:SetStat("energy", 100) Player:SetStat("energy", 2.5)"""
    assert table.transcript(LISTEN + code) == [
        "statChanged nerve 100 player",
        "statChanged nerve 0 player",
        "statChanged money -1000000 cook",
        "statChanged energy 2.5 player",
    ]


@pytest.mark.parametrize(("start", "days"), [(60, [56, 52, 50, 50]), (41, [45, 49, 50, 50])])
def test_drift_goes_to_the_default_without_events(table, start, days):
    table.mod("moods", {"Stats/moods.ulstat": {"stats": [{"id": "morale", "default": 50, "drift": 4}]}})
    game = table.game(disable=["ul_Base"])
    game.people.get("cook").set_stat("morale", start)
    code = 'for _ = 1, 4 do Game:Wait(24) print(People:get("cook"):GetStat("morale")) end'
    assert table.transcript(LISTEN + code, game) == [str(value) for value in days]


def test_tenths_add_up_to_a_whole_number_by_any_way(table):
    job = 'return { DAYS = { "Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun" }, RANKS = { { PAY = 0.1 } } }'
    table.mod("moods", {"Stats/moods.ulstat": {"stats": [{"id": "gloom", "drift": 0.1}]}, "Jobs/mudlark.lua": job})
    code = """Player:SetStat("gloom", 3) Jobs:hire("mudlark", "cook")
        for _ = 1, 10 do Player:ModifyStat("nerve", 0.1) Game:Wait(24) end
        print(Player:GetStat("nerve"), Player:GetStat("gloom"), People:get("cook"):GetStat("money"))"""
    assert table.transcript(code) == ["1 2 1"]


def test_an_undeclared_stat_works_and_warns_once(table):
    game = table.game()
    assert game.eval('return Player:GetStat("nerv"), Player:ModifyStat("nerv", 500)') == (0, 100)
    (warning,) = game.warnings
    assert "'nerve'" in warning
    assert table.reopen(game).player.get_stat("nerv") == 100


def test_qualifications_fire_when_they_change(table):
    code = """local Q, id = Qualifications, "ship/ticket"
        print(Q:grant(id, "cook"), Q:grant(id, "cook"), Q:has(id, "cook"), Q:has(id), #Q:list("cook"), #Q:list())
        print(Q:revoke(id, "cook"), Q:revoke(id, "cook"), Q:has(id, "cook"))"""
    assert table.transcript(LISTEN + code) == [
        "qualificationGained ship/ticket cook",
        "true false true false 1 0",
        "qualificationLost ship/ticket cook",
        "true false false",
    ]


def test_granting_an_undeclared_qualification_is_an_error():
    with pytest.raises(ScriptError, match="ul_Base/degree_medicine"):
        Game(seed=0).qualifications.grant("degree_medicine")


def test_a_value_that_a_disabled_mod_allowed_waits_for_it(table):
    table.mod(
        "bold",
        {
            "mod.json": {"requires": ["ship"]},
            "Stats/a.ulstat": {"stats": [{"id": "nerve", "max": 500}]},
            "Jobs/sailor.lua": 'return { RANKS = { { NAME = "Hand" }, { NAME = "Bosun" }, { NAME = "Mate" } } }',
        },
    )
    game = table.game()
    game.eval("""Player:SetStat("nerve", 400) People:get("cook"):SetStat("nerve", 300)
      Knowledge:grant("knots", 25) Jobs:hire("sailor") Jobs:promote() Jobs:promote()""")
    asking = 'return Player:GetStat("nerve"), People:get("cook"):GetStat("nerve"), Jobs:current()'
    game = table.reopen(game, disable=["bold"])
    assert game.eval(asking) == (100, 100, "sailor", 2)
    game.eval('People:get("cook"):ModifyStat("nerve", -1)')
    assert table.reopen(game).eval(asking) == (400, 99, "sailor", 3)
