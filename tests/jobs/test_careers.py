"""The player's job: hiring, shifts, promotion and quitting."""

import pytest


def hired(table, keys="", knots=25):
    table.mod("tuned", {"mod.json": {"requires": ["ship"]}, "Jobs/sailor.lua": f"return {{ {keys} }}"})
    game = table.game()
    game.knowledge.grant("knots", knots)
    assert game.jobs.hire("sailor")
    return game


def test_the_catalogue_fills_in_defaults(table):
    job, missing, listed = table.game().eval('return Jobs:get("sailor"), Jobs:get("pirate"), Jobs:all()')
    assert (job["shift"], job["days"], missing) == (8, ["Mon", "Tue", "Wed", "Thu", "Fri"], None)
    assert [(rank["name"], rank["pay"]) for rank in job["ranks"]] == [("Hand", 10), ("Bosun", 25)]
    assert job in listed


def test_a_career_from_start_to_end(table):
    assert table.transcript("""
        Events:on("t", "jobChanged", function(...) print("event", ...) end)
        print(Jobs:hire("sailor"))
        Knowledge:grant("knots", 24) Knowledge:learn("knots", 1)
        print(Jobs:hire("sailor"))
        print(Jobs:hire("sailor"))
        print(Jobs:promote())
        Knowledge:grant("rigging", 10)
        for _ = 1, 4 do Jobs:work() Game:Wait(16) end
        print(Jobs:why("sailor", 2))
        Jobs:work()
        print(Jobs:shifts(), Player:GetStat("money"), Jobs:promote())
        print(Jobs:shifts(), Jobs:current())
        print(Jobs:promote())
        print(Jobs:quit(), Jobs:current())
        print(Jobs:quit())""") == [
        "false Needs Knots 25 (Basics).",
        "Knowledge grows: Knots: Basics (25)",
        "event sailor 1 player",
        "true",
        "false Already working as Sailor.",
        "false Needs Rigging 10 (Basics).",
        "Needs 5 shifts as Hand (4 worked).",
        "event sailor 2 player",
        "5 50 true",
        "0 sailor 2",
        "false Bosun is the highest rank.",
        "event nil 0 player",
        "true nil",
        "false Needs a job.",
    ]


def test_a_rank_asks_what_the_job_and_the_ranks_below_ask(table):
    game = hired(table, 'RANKS = { {}, { REQUIRES = { "heights:5" } }, { REQUIRES = { "ticket" }, SHIFTS = 1 } }')
    game.knowledge.forget("knots")
    reasons = []
    for remedy in ('Knowledge:grant("knots")', 'Player:SetStat("nerve", 5)', 'Qualifications:grant("ship/ticket")', ""):
        reasons.append(game.jobs.why("sailor", 3))
        game.run_code(remedy)
    assert reasons == [
        "Needs Knots 25 (Basics).",
        "Needs Heights 5 (Basics).",
        "Needs Mate's ticket.",
        "Needs 1 shift as Sailor (0 worked).",
    ]


def test_one_shift_a_day_on_the_jobs_days(table):
    game = hired(table, 'DAYS = { "Mon", "Sun" }, SHIFT = 6')
    code = """Events:on("t", "shiftWorked", function(id, hours, who)
          if who == "player" then print(Game:Day(), Game:Hour(), id, hours) end
        end)
        for _ = 1, 8 do local worked = Jobs:work() assert(not Jobs:work()) Game:Wait(worked and 18 or 24) end"""
    assert table.transcript(code, game) == [f"{day} 14 sailor 6" for day in (0, 6, 7)]
    assert game.jobs.work().why == "Sailor has no shift on Tuesday."


def test_neither_a_save_nor_a_new_contract_gives_a_second_shift(table):
    game = hired(table)
    game.jobs.work()
    game = table.reopen(game)
    assert game.jobs.quit() and game.jobs.hire("sailor")
    assert (game.jobs.work().why, game.jobs.shifts()) == ("Today's shift is already done.", 0)


def test_conditions_and_effects_are_for_the_players_shifts_only(table):
    keys = """CONDITIONS = { { TYPE = "TIME", FROM = 20, TO = 22 } },
        EFFECTS = { { STAT = "fitness", AMOUNT = 2, TRIGGER = "DURATION" } }"""
    game = hired(table, keys)
    mate = game.people.create({"job": "sailor"})
    assert game.jobs.work().why == "Only from 20:00 to 22:00."
    game.wait(12)
    assert game.jobs.work()
    assert (game.player.get_stat("fitness"), mate.get_stat("fitness"), game.jobs.shifts(mate)) == (16, 0, 1)


def test_the_player_neither_works_nor_is_promoted_unasked(table):
    game = hired(table, "RANKS = { { PAY = 1 }, {} }")
    game.wait(24 * 7)
    assert (game.jobs.current(), game.jobs.shifts(), game.player.get_stat("money")) == (("sailor", 1), 0, 0)


@pytest.mark.parametrize("who", ["player", "cook"])
def test_a_shift_teaches_a_quarter_of_its_hours_to_what_was_open_when_it_began(table, who):
    game = hired(table, "REQUIRES = {}, SHIFT = 16", knots=0)
    game.jobs.quit()
    game.knowledge.grant("knots", 22, who)
    game.jobs.hire("sailor", who)
    scores = []
    for _ in range(2):
        game.wait(8 if game.jobs.work() else 24)
        scores.append((game.knowledge.score("knots", who), game.knowledge.score("rigging", who)))
    assert scores == [(26, 0), (30, 2)]


@pytest.mark.parametrize("who", ["player", "cook"])
def test_a_shift_keeps_a_locked_node_from_fading(table, who):
    game = hired(table, 'REQUIRES = {}, LEARNS = { "rigging" }, RANKS = { {} }', knots=0)
    game.jobs.quit()
    game.knowledge.grant("rigging", 40, who)
    game.jobs.hire("sailor", who)
    game.run_code("for _ = 1, 70 do Game:Wait(Jobs:work() and 16 or 24) end")
    assert game.knowledge.score("rigging", who) == 40
