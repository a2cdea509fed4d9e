"""Everybody else's work, and the passing of time."""

from fractions import Fraction

import pytest
from harness import lines
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from tutelage import ScriptError

quick = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=20)
WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
LOG = """for _, name in ipairs { "shiftWorked", "jobChanged", "knowledgeChanged", "statChanged", "bell",
  "dayStarted" } do
  Events:on("log", name, function(...) print(Game:Day(), Game:Hour(), name, ...) end)
end"""


def test_the_clock_counts_whole_minutes_from_monday_at_eight(table):
    code = "for _, h in ipairs { 0, 0.5, 0.008, 0.245, 15.25, 49 } do Game:Wait(h) print(Game:Day(), Game:Hour()) end"
    assert table.transcript(code) == ["0 8", "0 8.5", "0 8.5", "0 8.75", "1 0", "3 1"]
    with pytest.raises(ScriptError):
        table.game().wait(-1)


def test_midnight_goes_phase_by_phase_and_person_by_person(table):
    job = 'return { DAYS = { "Sun" }, LEARNS = { "rigging", "knots" }, RANKS = { { PAY = 3 }, { SHIFTS = 1 } } }'
    nodes = [{"id": "tides", "field": "sea", "grace": 0}]
    table.mod("log", {"Scripts/log.lua": LOG, "Jobs/rigger.lua": job, "Knowledge/log.ulknowledge": {"nodes": nodes}})
    game = table.game()
    game.knowledge.grant("tides", 25, "cook")
    game.wait(24 * 6)  # to a Sunday, the eve of its fading
    for id in ("zed", "amy"):
        game.people.create({"id": id, "job": "rigger", "knowledge": {"knots": 49, "rigging": 24}})
    game.events.after(16, "bell")
    shift = [
        "knowledgeChanged knots 51 {} 49",
        "statChanged nerve 2 {}",
        "knowledgeChanged rigging 25 {} 24",
        "statChanged money 3 {}",
        "shiftWorked rigger 8 {}",
    ]
    assert [line.removeprefix("7 0 ") for line in lines(game.wait(16))] == [
        *(event.format(id) for id in ("zed", "amy") for event in shift),
        "jobChanged rigger 2 zed",
        "jobChanged rigger 2 amy",
        "knowledgeChanged tides 24 cook 25",
        "bell",
        "dayStarted 7",
    ]


def test_a_phase_is_over_for_everybody_before_its_first_handler(table):
    game = table.game(disable=["ul_Base"])
    for id in ("first", "last"):
        game.people.create({"id": id, "job": "sailor"})
    code = 'Events:on("t", "shiftWorked", function() print(Jobs:shifts("last")) end) Game:Wait(48)'
    assert table.transcript(code, game) == ["1", "1", "2", "2"]


def test_a_worker_is_given_what_the_rank_asks_and_never_fades_out_of_it(table):
    job = """return { REQUIRES = { "ticket" },
        RANKS = { { REQUIRES = { "heights:30" } }, { REQUIRES = { "rigging:70" } } } }"""
    table.mod("fleet", {"Jobs/master.lua": job})
    game = table.game()
    master = game.people.create({"job": "master", "rank": 2, "knowledge": {"first_aid": 40}})
    game.wait(24 * 700)
    scores = [game.knowledge.score(id, master) for id in ("ticket", "heights", "rigging", "knots", "first_aid")]
    assert scores == [100, 30, 70, 25, 20]


def test_hiring_and_quitting_in_a_handler_count_from_the_next_shift(table):
    script = """Events:on("fleet", "dayStarted", function(day)
      if day == 1 then Knowledge:grant("knots", 25, "cook") Jobs:hire("sailor", "cook") end
      if day == 4 then Jobs:quit("cook") end
    end)"""
    table.mod("fleet", {"Scripts/press.lua": script})
    game = table.game()
    game.wait(24 * 12)
    assert game.people.get("cook").get_stat("money") == 30


@quick
@given(st.lists(st.integers(0, 40 * 24 * 60), min_size=2, max_size=6), st.booleans())
def test_one_long_wait_equals_many_short_ones(table, minutes, reopened):
    script = """Events:on("log", "bell", function()
      local hand = People:create { job = "sailor" }
      Knowledge:learn("knots", math.random(30), hand)
      if math.random() < 0.5 then Events:after(math.random(200), "discharge", hand.id) end
    end)
    Events:on("log", "discharge", function(id) Jobs:quit(id) end)"""
    table.mod("log", {"Scripts/log.lua": LOG, "Scripts/press.lua": script})

    def after(waits):
        game, told = table.game(), []
        game.run_code('Events:every(24 * 11 + 7.5, "bell") Knowledge:grant("knots", 51) Player:SetStat("energy", 0)')
        for wait in waits:
            told += lines(game.wait(wait / 60))
            game = game.reloaded() if reopened else game
        return told, game.dumps()

    assert after(minutes) == after([sum(minutes)])


class Model:
    """One worker, a day at a time, in exact numbers. `rigging` needs `knots`; the job never teaches `first_aid`."""

    STUDY = {"knots": 75, "rigging": 150}

    def __init__(self, start, shift, days, learns, shifts_asked):
        self.progress = {id: Fraction(score) for id, score in start.items()}
        self.best, self.practised = dict(self.progress), dict.fromkeys(start, 0)
        self.shift, self.days, self.learns, self.shifts_asked = shift, days, learns, shifts_asked
        self.rank, self.shifts, self.money, self.nerve = 1, 0, 0, 0

    def learn(self, id):
        old, rate, hours = self.progress[id], Fraction(75, self.STUDY[id]), Fraction(self.shift, 4)
        early = min(hours, max(0, 75 - old) / rate)
        self.progress[id] = new = min(100, old + early * rate + (hours - early) * rate / 3)
        self.best[id] = max(self.best[id], new)
        self.nerve += 2 * (new // 25 - old // 25) * (id == "rigging")

    def end_day(self, day):
        if WEEKDAYS[day % 7] in self.days:
            for id in [id for id in self.learns if id == "knots" or self.progress["knots"] >= 25]:
                self.learn(id)
            self.practised |= dict.fromkeys([*self.learns, *(self.STUDY if self.rank == 2 else ())], day)
            self.money += (4, 9)[self.rank - 1]
            self.shifts += 1
        if self.rank == 1 and self.shifts >= self.shifts_asked and self.progress["rigging"] >= 40:
            self.rank, self.shifts = 2, 0
        for id, last in self.practised.items():
            if (over := day + 1 - last - 45) > 0 and over % 7 == 0:
                self.progress[id] = max(self.progress[id] - 1, self.best[id] / 2)


@quick
@given(
    starts=st.lists(
        st.fixed_dictionaries(dict.fromkeys(("knots", "rigging", "first_aid"), st.integers(0, 100))),
        min_size=1,
        max_size=8,
    ),
    shift=st.integers(1, 16),
    days=st.lists(st.sampled_from(WEEKDAYS), min_size=1, unique=True),
    learns=st.lists(st.sampled_from(["knots", "rigging"]), unique=True),
    shifts_asked=st.integers(0, 30),
    length=st.integers(1, 250),
)
def test_a_worker_in_the_crowd_equals_a_plain_model(table, starts, shift, days, learns, shifts_asked, length):
    def lua(words):
        return "{" + ", ".join(f'"{word}"' for word in words) + "}"

    job = f"""return {{ SHIFT = {shift}, DAYS = {lua(days)}, LEARNS = {lua(learns)},
        RANKS = {{ {{ PAY = 4 }}, {{ PAY = 9, REQUIRES = {{ "rigging:40" }}, SHIFTS = {shifts_asked} }} }} }}"""
    table.mod("fleet", {"Jobs/rigger.lua": job})
    game, workers = table.game(), []
    for start in starts:
        game.people.create({"job": "sailor"})
        workers.append(game.people.create({"job": "rigger", "knowledge": start}))
    game.wait(24 * length)
    for start, worker in zip(starts, workers, strict=True):
        model = Model(start, shift, days, learns, shifts_asked)
        for day in range(length):
            model.end_day(day)
        assert {id: game.knowledge.score(id, worker) for id in start} == {id: int(model.progress[id]) for id in start}
        assert (game.jobs.current(worker)[1], game.jobs.shifts(worker)) == (model.rank, model.shifts)
        assert (worker.get_stat("money"), worker.get_stat("nerve")) == (model.money, model.nerve)


def test_a_mod_may_shorten_a_ladder_that_another_mods_people_stand_on(table):
    table.mod("ship", {"People/crew.ulpeople": {"people": [{"id": "mate", "job": "sailor", "rank": 2}]}})
    table.mod("flat", {"mod.json": {"requires": ["ship"]}, "Jobs/sailor.lua": 'return { RANKS = {{ NAME = "Tar" }} }'})
    game = table.game()
    assert game.jobs.current("mate") == ("sailor", 1) and not game.warnings
    with pytest.raises(ScriptError, match="rank"):
        game.people.create({"job": "sailor", "rank": 2})


def test_a_job_outside_the_catalogue_is_a_warning_in_a_file_and_an_error_in_a_call(table):
    table.mod("ship", {"People/crew.ulpeople": {"people": [{"id": "mate", "job": "sailer"}]}})
    game = table.game()
    [warning] = game.warnings
    assert game.jobs.current("mate") is None and "crew.ulpeople" in warning and "'sailor'" in warning
    with pytest.raises(ScriptError, match="'sailor'"):
        game.people.create({"job": "sailer"})
